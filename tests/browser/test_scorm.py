"""The SCORM package, in a frame, against an independent runtime."""

import json
import zipfile
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from ridge_walkthrough.hosts.files import scripts
from ridge_walkthrough.hosts.static import parts, scorm
from ridge_walkthrough.hosts.static.folder import RECEIPT, BuildError
from tests.browser.test_homework import STORED, VERSIONS
from tests.harness import SETTLED, build, serving

RUNTIME = parts.Part("scorm-again@3.4.3", "f182724b4614c34a616a92d7e4d8967392013c5fae74116db98a5c5a11db5edb")
COURSE = """<!doctype html><script src="scorm12.js"></script><iframe width=1300 height=740></iframe><script>
  window.errors = [];
  window.launch = (cmi) => {
    window.API = new Scorm12API({});
    API.loadFromJSON(cmi, "cmi");
    for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
      const call = API[name].bind(API);
      API[name] = (...given) => {
        const reply = call(...given);
        if (API.lastErrorCode !== "0") errors.push([name, ...given, API.lastErrorCode]);
        return reply;
      };
    }
    document.querySelector("iframe").src = "scorm.html";
  };
</script>"""


@pytest.fixture
def course(built, tmp_path, visit):
    """Unpacks a package of this link into a stand-in for a course system."""
    site = {name: (built / name).read_bytes() for name in json.loads((built / RECEIPT).read_bytes())["files"]}
    with serving(folder := tmp_path / "course") as served:

        def unpack(link):
            (tmp_path / "package.zip").write_bytes(scorm.pack(site, scorm.Package.of(link)))
            zipfile.ZipFile(tmp_path / "package.zip").extractall(folder)
            (folder / "scorm12.js").write_bytes(RUNTIME.files()["dist/scorm12.js"])
            (folder / "lms.html").write_text(COURSE)
            return visit("lms", site=served, wait=None)

        yield unpack


def launch(page, **cmi):
    page.evaluate("cmi => launch(cmi)", cmi)
    return page.frame_locator("iframe").frame_locator("iframe")


def leave(page):
    """What the course system is left with."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("API.isTerminated()")
    assert page.evaluate("errors") == [] and page.evaluate("localStorage.length + sessionStorage.length") == 0
    cmi = page.evaluate("API.renderCMIToJSONObject().cmi")
    return (
        cmi["core"]["score"]["raw"],
        cmi["core"]["lesson_status"],
        cmi["suspend_data"],
        cmi["core"]["lesson_location"],
    )


def test_an_assignment_reports_its_score_and_follows_the_student_and_not_the_computer(course):
    page = course("https://example.org/check.html?homework=1&title=A%3Cb&questions=residual-sign+type-a-fee+big-gaps")
    site = launch(page)
    site.locator(".option").get_by_text("−2", exact=True).click()
    site.get_by_text("Next question").click()
    prompt = site.locator(".prompt").inner_text()
    site.get_by_label("Your answer").fill("999")
    site.get_by_text("Check it").click()
    page.frames[-1].evaluate("location.reload()")
    expect(site.locator(".tally")).to_contain_text("1 right, 1 missed")
    score, status, suspended, _ = leave(page)
    assert (score, status) == ("33", "incomplete")

    expect(launch(page).locator(".tally")).to_contain_text("0 right, 0 missed")  # another student
    assert leave(page)[:2] == ("", "incomplete")

    site = launch(page, suspend_data=suspended, core={"lesson_status": status, "student_name": "Ann"})
    site.locator(".option").get_by_text("The one with two misses").click()
    site.get_by_label("Question 2.").click()
    expect(site.locator(".prompt")).to_have_text(prompt)
    expect(site.get_by_label("Your name")).to_have_value("Ann")
    assert leave(page)[:2] == ("67", "completed")


def test_version_1_of_the_suspend_data_opens_whole_and_a_later_one_is_left_alone(course):
    page = course(STORED["link"])
    site = launch(page, suspend_data=STORED["suspend_data"])
    expect(site.locator(".tally")).to_contain_text("First try: 1 right, 1 missed. Latest: 2 right.")
    assert (
        page.frames[-1].evaluate(f"JSON.parse(frameElement.storage('localStorage').getItem('{STORED['key']}')).answers")
        == STORED["progress"]["answers"]
    )
    leave(page)
    launch(page, suspend_data="2;later").locator(".option").first.click()
    expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("left untouched")
    assert leave(page)[2] == "2;later"


@pytest.mark.endurance
def test_the_whole_site_resumes_at_its_last_step_and_its_figures_are_live(course):
    page = course("")
    site = launch(page, core={"lesson_location": "spectra/price"})
    site.get_by_text("Continue: Ridge on real data").click()
    field = site.locator(".step[aria-current]").get_by_label("typed exactly")
    field.fill("0.00003")
    field.press("Enter")
    expect(site.locator(".step[aria-current] .done")).to_be_visible(timeout=90_000)
    site.get_by_role("button", name="Next", exact=True).click()
    site.locator(f"{SETTLED}[data-shows='spectra/shape']").wait_for()
    site.locator(".ending .option", has_text="How far off").click()
    score, status, _, place = leave(page)
    assert (score, status) == (str(round(100 / len(VERSIONS))), "incomplete") and place.startswith("spectra/")


def test_the_longest_answers_to_every_question_fit_in_4096_characters(browser):
    def attempt(version, right):
        query = "&".join(
            f"{name}={'_'.join(map(str, value)) if isinstance(value, list) else value}"
            for name, value in version["lesson"]["state"].items()
        )
        given = "-123.4567" if "typed" in version else "lam=0.0000263" if "byHand" in version else "2"
        return {"right": right, "query": query, "given": given}

    answers = {
        id: {"first": attempt(each[0], False), "latest": attempt(each[-1], True)} for id, each in VERSIONS.items()
    }
    module = parts.bundled("hosts/scorm/suspend.js", scripts("scorm")).decode()
    text, back = browser.new_page().evaluate(
        """async ([module, answers]) => {
          const {pack, unpack} = await import(`data:text/javascript,${encodeURIComponent(module)}`);
          const text = pack("0123456789abcdef", answers, []);
          return [text, unpack(text, Object.keys(answers)).entries];
        }""",
        [module, answers],
    )
    assert len(text) <= 4096 and text.isascii()
    assert back == {id: each["first"] | {"latest": each["latest"]} for id, each in answers.items()}


@pytest.mark.endurance
def test_the_command_writes_a_manifest_of_every_file_and_never_writes_over_anothers(tmp_path):
    build(
        f"--scorm={tmp_path / 'a.zip'}",
        "--assignment",
        "check?homework=1&title=%3C%26%01&questions=big-gaps",
        check=True,
    )
    with zipfile.ZipFile(tmp_path / "a.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        assert {each.get("href") for each in manifest.findall(".//{*}file")} == {*package.namelist()} - {
            "imsmanifest.xml"
        }
    assert manifest.findtext(".//{*}schemaversion") == "1.2" and manifest.findtext(".//{*}title") == "<&"
    scorm.check(tmp_path / "a.zip")
    zipfile.ZipFile(tmp_path / "mine.zip", "w").close()
    with pytest.raises(BuildError, match="did not make it"):
        scorm.check(tmp_path / "mine.zip")
    for link, cause in [
        ("check?homework=1", "quotation marks"),
        ("?homework=1&questions=big-gaps+nope", "do not: nope"),
    ]:
        with pytest.raises(BuildError, match=cause):
            scorm.Package.of(link)
