"""What only the static site does: starting without Python, staying offline, and being rebuilt."""

import io
import json
import re
import shutil

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from ridge_walkthrough import protocol
from ridge_walkthrough.course import pages
from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.scenes.kit import Slider
from tests.browser.doing import MAIN, STEP, arrive, click, description, follow, hold, long, query, reach, type_value
from tests.course.steps import LESSONS
from tests.harness import COMMAND, SETTLED, Server, Site, build, nginx, serving

pytestmark = pytest.mark.parametrize("host", ["static"], indirect=True)

FRAMES = """async (requests) => {
  const { app, python, weight } = JSON.parse(document.getElementById('data').textContent);
  const worker = new Worker(`${app}worker.js`, { type: 'module' });
  const ask = (message) => new Promise((resolve) => {
    worker.onmessage = ({ data }) => data.loaded || resolve(data.reply);
    worker.postMessage(message);
  });
  await ask({ python: new URL(python, location).href, weight });
  const replies = [];
  for (const request of requests) replies.push(await ask({ name: 'frame', asked: JSON.stringify(request) }));
  return `[${replies}]`;
}"""


def assert_same(found, expected, where):
    if isinstance(expected, dict | list):
        assert len(found) == len(expected), where
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            assert_same(found[key], expected[key], f"{where} {key}")
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, rel=1e-6, abs=1e-9), where
    elif isinstance(expected, str) and found != expected:  # a number such as 103.5 may be rounded either way
        for ours, theirs in zip(*(re.split(r"(\d+\.?\d*)", text) for text in (found, expected)), strict=True):
            assert ours == theirs or abs(float(ours) - float(theirs)) < 1.01 * 0.1 ** len(theirs.partition(".")[2]), (
                where
            )
    else:
        assert found == expected, where


def distance(trace, other):
    """From the first's farthest point to the other's line. Each numpy may start a circle elsewhere."""
    points, line = (np.array(each["x"], float) + 1j * np.array(each["y"], float) for each in (trace, other))
    if np.array_equal(points, line, equal_nan=True):
        return 0
    starts, steps = line, np.nan_to_num(np.diff(line, append=np.nan)) * ("marker" not in other)
    offsets = points[~np.isnan(points), None] - starts
    shares = np.clip((offsets * steps.conj()).real / (abs(steps) ** 2 + 1e-300), 0, 1)
    return np.nanmin(abs(offsets - shares * steps), axis=1).max()


def test_both_hosts_give_the_same_frame_for_every_step(visit):
    views, asked = {name: view for name, view in pages.load().items() if view.telling}, []  # the site has no classes
    for name, view in views.items():
        sliders = [each for each in view.controls if isinstance(each, Slider)]
        asked += [(name, {}), (name, {each.name: each.stops[2 * len(each.stops) // 7] for each in sliders})]
    requests = [{"n": n, "run": -n - 1, "view": name, "state": state} for n, (name, state) in enumerate(asked)]
    replies = json.loads(visit("check", wait=None).evaluate(FRAMES, requests))
    for (name, state), reply in zip(asked, replies, strict=True):
        expected = json.loads(encode(protocol.parts(views[name].picture(state))))
        spans = {
            each["key"]: max(each[axis]["high"] - each[axis]["low"] for axis in "xy") for each in expected["panels"]
        }
        assert reply["parts"].keys() == expected.keys()
        for key, part in expected.items():
            found, where = reply["parts"][key], f"{name} {state} {key}"
            if isinstance(part, dict) and "meta" in part:
                assert max(distance(found, part), distance(part, found)) < 1e-3 * spans[key.partition(".")[0]], where
                found |= {"x": part["x"], "y": part["y"]}
            assert_same(found, part, where)


@pytest.mark.endurance
def test_the_lab_gives_the_same_fit_on_both_hosts_and_says_where_uploads_go(visit, server):
    site, app = (visit("lab?data=credit&lam=5", **how) for how in ({}, {"site": server}))
    for page in (site, app):
        page.wait_for_selector(".results [aria-busy=false]")
    assert description(site) == description(app) and site.inner_text(".results") == app.inner_text(".results")
    site.get_by_text("Your own data").click()
    expect(site.locator(".bring")).to_contain_text("takes no uploads")
    with site.expect_download() as script:
        click(site, "scikit-learn script")
    assert "LAM = 5.0" in script.value.path().read_text(encoding="utf-8")


def before_python(visit, link, **how):
    """The page, and the requests for Python, which are held back."""
    held = []
    page = visit(
        link, before=lambda page: page.context.route("**/wasm.bin", lambda route: held.append(route)), live=False, **how
    )
    return page, held


def test_steps_and_the_home_pages_price_work_before_python_and_other_controls_wait_for_it(visit):
    page, held = before_python(visit, "?step=calm")
    assert len(set(hold(page, [0.2, 0.5, 0.8]))) == 3
    page.mouse.up()
    follow(page, "trench")
    for step, view in LESSONS["trench"].views.items():
        reach(page, "trench", step)
        assert description(page) == view.picture({}).description
        page.keyboard.press("ArrowRight")
    expect(page.locator(".starting .working")).to_have_count(0)

    follow(page, "fee?step=price")
    arrive(page, "fee", "price")
    before = page.locator(f"{STEP} [data-number=lam]").first.text_content()
    page.locator(MAIN).press("End")
    expect(page.get_by_text("Loading the live figures")).to_be_visible()
    (worker,) = page.workers
    held[0].continue_()
    expect(page.locator(f"{STEP} [data-number=lam]").first).not_to_have_text(before, timeout=90_000)
    expect(page.get_by_text("Loading the live figures")).to_have_count(0)
    follow(page, "lasso?lam=3")
    arrive(page, "lasso", "explore")
    assert page.workers == [worker]


@pytest.mark.parametrize("link", ["resamples", "two-people"])
def test_the_plain_words_open_at_a_links_step_and_the_renderer_keeps_the_readers_place(visit, link):
    held = []
    page = visit(
        f"trench?step={link}",
        size=(1366, 400),
        before=lambda page: page.route("**/site.js", lambda route: held.append(route)),
        wait=None,
    )
    expect(page.locator(f"#words-{link} h2")).to_be_in_viewport()
    if link != "resamples":
        page.locator("#words-resamples").evaluate("node => node.scrollIntoView()")
    page.wait_for_timeout(300)
    held[0].continue_()
    arrive(page, "trench", "resamples")


def test_a_reader_at_the_end_of_the_plain_words_stays_at_the_ending(visit):
    held = []
    page = visit("trench", before=lambda page: page.route("**/site.js", lambda route: held.append(route)), wait=None)
    page.locator(".words nav a").last.scroll_into_view_if_needed()
    held[0].continue_()
    arrive(page, "trench", "explore")
    expect(page.locator(".ending .keep")).to_be_in_viewport(ratio=1)


def test_a_link_that_waits_for_python_can_be_left_returned_to_and_read_on(visit):
    page, held = before_python(visit, "trench?step=noise&noise=0.5", wait=".starting .working")
    for lesson in ("home", "sticks"):
        follow(page, LESSONS[lesson].path)
        arrive(page, lesson, next(iter(LESSONS[lesson].views)))
        page.go_back()
        expect(page.locator("#words-noise h2")).to_be_in_viewport()
        expect(page.locator("h1")).to_have_text(LESSONS["trench"].script.title)
    page.evaluate("scrollTo(0, 1)")  # back up to the first step
    held[0].continue_()
    arrive(page, "trench", "round")
    page.get_by_label("Step 5:").click()
    arrive(page, "trench", "noise")
    assert query(page)["noise"] == "0.5"


def test_before_python_a_changed_step_shows_its_own_picture_faintly(visit):
    page, _ = before_python(visit, "trench?step=noise")
    figure, readouts = page.locator(".stage .figure"), page.locator(f"{STEP} .readouts").first
    page.locator(MAIN).press("Home")
    click(page, "Next")
    arrive(page, "trench", "resamples")
    expect(figure).to_have_css("opacity", "1")
    for come_back in (lambda: click(page, "Back"), page.reload):
        come_back()
        expect(figure).to_have_attribute("data-shows", "trench/noise")
        expect(figure).to_have_attribute("aria-busy", "true")
        for faint in (figure, readouts):
            expect(faint).to_have_css("opacity", "0.3")
    page.context.unroute_all(behavior="ignoreErrors")
    page.reload()
    arrive(page, "trench", "noise")
    assert description(page) == LESSONS["trench"].views["noise"].picture({"noise": 0}).description
    expect(figure).to_have_css("opacity", "1")


def test_a_page_that_cannot_be_fetched_leaves_this_one_and_comes_when_it_can(visit):
    page = visit("trench?step=noise", live=False)
    page.route("**/fee.html", lambda route: route.abort())
    follow(page, "fee")
    expect(page.get_by_text("That page could not be loaded")).to_be_visible()
    page.wait_for_url("**/trench.html?step=noise")
    arrive(page, "trench", "noise")
    page.wait_for_timeout(300)  # the page is built again
    page.keyboard.press("ArrowRight")
    arrive(page, "trench", "resamples")
    page.unroute("**/fee.html")
    click(page, "Try again")
    arrive(page, "fee", next(iter(LESSONS["fee"].views)))
    expect(page.get_by_text("That page could not be loaded")).to_have_count(0)
    page.go_back()
    arrive(page, "trench", "resamples")


def test_back_to_a_page_that_cannot_be_fetched_leaves_this_one_working(visit):
    page = visit("fee", live=False)
    follow(page, "trench?step=noise")
    arrive(page, "trench", "noise")
    page.reload()
    arrive(page, "trench", "noise")
    page.route("**/fee.html", lambda route: route.abort())
    page.evaluate("history.back()")
    expect(page.get_by_text("That page could not be loaded")).to_be_visible()
    click(page, "Close this message")
    page.keyboard.press("ArrowRight")
    arrive(page, "trench", "resamples")
    assert query(page) == {"step": "resamples"} and not page.locator(".starting .working").count()


def test_a_slow_page_says_so_and_two_clicks_make_one_request_and_one_entry(visit):
    page, held = visit("trench?step=noise", live=False), []
    page.route("**/fee.html", lambda route: held.append(route))
    for _ in range(2):
        follow(page, "fee")
    expect(page.get_by_text("Loading the page")).to_be_visible()
    page.wait_for_timeout(100)
    (request,) = held
    request.continue_()
    arrive(page, "fee", next(iter(LESSONS["fee"].views)))
    expect(page.get_by_text("Loading the page")).to_have_count(0)
    page.go_back()
    arrive(page, "trench", "noise")


@pytest.mark.parametrize("changed", [False, long(True)])
def test_an_answer_before_python_waits_and_a_change_takes_it_back(visit, changed):
    page, held = before_python(visit, "check?q=find-the-corner")
    slider, reply = page.locator(".card input[type=range]"), page.locator(".reply")
    slider.press("End")
    click(page, "That is my answer")
    expect(reply).to_contain_text("Not counted yet")
    if changed:
        slider.press("Home")
    held[0].continue_()
    page.wait_for_selector(SETTLED, timeout=90_000)
    expect(reply).to_have_text("" if changed else re.compile("Not quite"))
    assert ("lam=1000" in (page.evaluate("localStorage['ridge-walkthrough.progress']") or "")) != changed
    expect(page.locator(".tally")).to_contain_text(f"0 right, {int(not changed)} missed")


def test_a_figure_that_is_saved_before_python_waits_for_its_own_picture(visit):
    page, held = before_python(visit, "fee?step=price")
    page.locator(MAIN).press("End")
    click(page, "Share")
    with page.expect_download(timeout=90_000) as saved:
        click(page, "Save as SVG")
        expect(page.get_by_text("It will be saved as soon as")).to_be_visible()
        held[0].continue_()
    view = LESSONS["fee"].views["price"]
    wanted = view.picture({"lam": float(query(page)["lam"])}).description
    assert wanted != view.picture({}).description and wanted in saved.value.path().read_text(encoding="utf-8")


def rename_build(folder):
    """As a rebuild does."""
    (old,) = folder.glob("app-*")
    old.rename(folder / "app-next")
    for path in folder.glob("*.html"):
        path.write_bytes(path.read_bytes().replace(old.name.encode(), b"app-next"))


@pytest.mark.parametrize("by", ["Back", "Glossary", "Try again"])
def test_an_open_tab_moves_on_to_a_new_build_and_keeps_its_place(visit, built, tmp_path, by):
    folder = shutil.copytree(built, tmp_path / "ridge")
    with serving(folder) as site:
        page = visit(
            "trench?step=noise",
            site=site,
            before=lambda page: page.context.route("**/wasm.bin", lambda route: route.abort()),
            live=False,
        )
        expect(page.get_by_text("The live figures could not be loaded")).to_be_visible()
        if by == "Back":
            follow(page, "fee?step=price")
            arrive(page, "fee", "price")
        page.wait_for_timeout(1100)  # the server dates its files to the second
        rename_build(folder)
        with page.expect_response("**/app-next/lib/site.js"):
            page.go_back() if by == "Back" else click(page, by)
        arrive(page, "trench", "noise")


def test_a_failed_download_says_so_and_can_be_tried_again(visit):
    page = visit(
        "fee?lam=3", before=lambda page: page.context.route("**/numpy.bin", lambda route: route.abort()), wait=None
    )
    expect(page.get_by_text("The live figures could not be loaded")).to_be_visible()
    expect(page.locator("h1")).to_be_visible()
    page.context.unroute("**/numpy.bin")
    click(page, "Try again")
    arrive(page, "fee", "explore")
    assert query(page)["lam"] == "3"


def test_from_a_disk_it_shows_its_words_and_says_how_to_serve_it(visit, built):
    page = visit("trench", site=Site(f"{built.as_uri()}/"), wait=None)
    expect(page.get_by_text("python -m http.server")).to_be_visible()
    expect(page.locator(".step h2:visible")).to_have_count(len(LESSONS["trench"].views))
    page.get_by_role("link", name="Next:").click()
    expect(page.locator("h1")).to_have_text(LESSONS["fee"].script.title)


@pytest.mark.endurance
def test_share_has_a_qr_code_of_the_link(visit, static):
    page = visit("fee?lam=3")
    click(page, "Share")
    code = zxingcpp.read_barcode(Image.open(io.BytesIO(page.locator("img.qr").screenshot())))
    assert code.text == static.link("fee?step=explore&lam=3") == page.get_by_label("link", exact=True).input_value()


@pytest.mark.endurance
def test_it_works_offline_after_one_visit_and_a_new_build_replaces_the_old(visit, built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "ridge")
    table = tmp_path / "Our <b>plants.csv"
    table.write_text(
        "day-length,water,</script>,height\n"
        + "".join(f"{i % 7},{i * i % 11},{i % 3},{i % 7 + i % 5}\n" for i in range(40))
    )
    link = "lab?data=our-b-plants&features=day%252Dlength-%3C%2Fscript%3E"

    def kept(page):
        version = re.search(r'"version":"(\w+)"', (folder / "offline.js").read_text(encoding="utf-8"))[1]
        eventually_in(page, f"caches.keys().then(keys => keys.length == 1 && keys[0].endsWith('{version}'))")
        page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")

    def eventually_in(page, check):
        for _ in range(300):
            if page.evaluate(check):
                return
            page.wait_for_timeout(200)
        pytest.fail(check)

    with serving(folder) as site:
        page = visit(site=site, service_workers="allow")
        kept(page)
        assert "This publishes Our <b>plants.csv" in build(folder, "--table", table, "--target", "height").stdout
        page.locator(".masthead").get_by_text("The lab").click()  # in a tab that is still of the old build
        expect(page.locator(".story header")).to_contain_text("Our <b>plants: 40 rows, 3 features", timeout=90_000)
        kept(page)
        assert len(list(folder.glob("app-*"))) == 1
    page.goto(site.link(link))
    expect(page.locator(".story header")).to_contain_text("40 rows, 2 features", timeout=90_000)
    follow(page, "lasso?step=explore")
    arrive(page, "lasso", "explore")
    type_value(page, "Price λ", "7")
    click(page, "Glossary")
    expect(page.locator(".glossary dt").first).to_be_visible()

    with Server(command=[*COMMAND, "--table", table, "--target", "height"]) as app:
        assert "This publishes" in app.log
        expect(visit(link, site=app).locator(".story header")).to_contain_text("40 rows, 2 features")


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_nginx_serves_it_from_a_subfolder_with_no_types_for_python(visit, built, tmp_path):
    types = "types { text/html html; text/css css; application/javascript js; }"
    with nginx(tmp_path, f"{types} gzip on; server {{ listen PORT; root {built.parent}; }}") as url:
        page = visit("summary?lam=3", site=Site(f"{url}{built.name}/"), wait=SETTLED)
        assert len(set(hold(page, [0.3, 0.6]))) == 2
