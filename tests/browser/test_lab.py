import io
import os
import re
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import parse_qsl
from urllib.request import Request, urlopen

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import Ridge
from websockets.sync.client import connect

from tests.browser.doing import arrive, click, description, follow, hold, on_both_hosts, picture, query, type_value
from tests.harness import Server, eventually, frame_request, settle, upload

NAMES = ["=1+1", "<img src=x onerror=alert(1)>", "$x$ **b** :smile:", "año"]


def table(n=60, names=NAMES):
    random = np.random.RandomState(0)
    X = random.randn(n, len(names)).round(2)
    return pd.DataFrame(X, columns=names).assign(price=(X.sum(axis=1) + random.randn(n)).round(2))


def showing(page, text):
    expect(page.locator(".story header")).to_contain_text(text, timeout=90_000)
    page.wait_for_selector(".lab[aria-busy=false]")
    settle(page)


def choose(page, label, option):
    page.get_by_label(label).select_option(option)
    page.wait_for_selector(".lab[aria-busy=false]")


def price(page):
    return page.get_by_label("Price λ, typed exactly").input_value()


def fitted(page):
    """The features of the fit on show."""
    page.wait_for_selector(".results [aria-busy=false]")
    return sorted(page.locator(".weights tbody th").all_inner_texts()[:-1])


def mine(visit, **how):
    page = visit("lab", **how)
    upload(page, "mine.csv", table().to_csv(index=False).encode(), "price")
    showing(page, "mine.csv")
    type_value(page, "Price λ", "40")
    return page


def download(page, label):
    with page.expect_download() as started:
        click(page, label)
    return started.value.path().read_bytes()


def test_from_a_messy_upload_to_the_downloads(visit):
    page, data = visit("lab"), table()
    upload(
        page,
        "my <b>prices.csv",
        ("Prices\r\n\r\n" + data.to_csv(sep=";", decimal=",", index=False)).encode("cp1252"),
        "price",
    )
    showing(page, "60 rows, 4 features")
    click(page, "Show the fit")
    assert len(set(hold(page, [0.2, 0.5, 0.7]))) == 3
    page.mouse.up()
    type_value(page, "Price λ", "12.5")
    expect(page.get_by_text("Take it away, at λ = 12.5")).to_be_visible()
    assert query(page) == {} and sorted(page.locator(".weights tbody th").all_inner_texts()) == sorted(
        [*NAMES, "Intercept"]
    )

    page.get_by_label("Beside OLS").check()
    expect(page.locator(".ytick text").filter(has_text="<img src=x")).to_have_count(1)
    assert not page.locator("[data-testid=stMain] img").count()

    X = data[NAMES].to_numpy()
    expected = Ridge(12.5).fit(X / X.std(axis=0), data.price).coef_ / X.std(axis=0)
    assert pd.read_csv(io.BytesIO(download(page, "Weights (CSV)"))).ridge[1:].tolist() == pytest.approx(expected)
    assert len(pd.read_csv(io.BytesIO(download(page, "Whole path (CSV)")))) > 250
    printed = subprocess.check_output([sys.executable], input=download(page, "scikit-learn script"))
    assert [float(line.split()[0]) for line in printed.splitlines()[1:-2]] == pytest.approx(expected)


def test_an_upload_outlives_a_failed_one_and_another_page_and_is_private(visit, tmp_path):
    page = mine(visit)
    before = picture(page)
    upload(page, "report.pdf", b"%PDF-1.4")
    expect(page.locator(".alert")).to_contain_text("is a PDF document")
    (tmp_path / "huge.csv").write_bytes(b"1" * (50 * 2**20 + 1))
    page.locator("input[type=file]").set_input_files(tmp_path / "huge.csv")
    expect(page.locator(".alert")).to_contain_text("“huge.csv” is over the limit of 50 MB")
    assert picture(page) == before

    page.get_by_role("link", name="Lesson: cross-validation").click()
    arrive(page, "choose")
    page.locator(".masthead").get_by_text("The lab").click()
    showing(page, "mine.csv")
    assert picture(page) == before
    click(page, "Share")
    expect(page.locator("dialog")).to_contain_text("it has no link")
    showing(visit("lab"), "fat")


def test_pasted_cells_with_a_stray_word_ask_what_to_do(visit):
    page, cells = visit("lab"), table(names=["a", "b"]).astype(object)
    cells.loc[4, "a"] = "**oops**"
    page.get_by_text("Your own data").click()
    page.get_by_label("Or cells pasted").fill(cells.to_csv(sep="\t", index=False))
    click(page, "Use these cells")
    choose(page, "Target: the column", "price")
    showing(page, "59 rows, 2 features")
    choose(page, "**oops**", "Treat the column as categories")
    showing(page, "60 rows, 1 feature")


@on_both_hosts
@pytest.mark.endurance
def test_choices_on_a_bundled_table_travel_in_its_link(visit):
    page = visit("lab")
    page.get_by_text("Diabetes").click()
    showing(page, "442 rows, 10 features")
    page.get_by_text("Columns and options").click()
    choose(page, "Role of bmi", "Target")
    showing(page, "Predicting “bmi”")
    page.get_by_text("Standardise", exact=True).click()
    page.wait_for_url("**standardize=0*")
    type_value(page, "Price λ", "500")
    assert query(page) == {"data": "diabetes", "target": "bmi", "standardize": "0", "lam": "500"}
    assert description(visit(page.url.rpartition("/")[2])) == description(page)


@pytest.mark.endurance
def test_too_many_features_are_refused_and_a_wide_table_works(visit):
    page = visit("lab")
    upload(page, "huge.csv", table(5, [f"g{j}" for j in range(2100)]).to_csv(index=False).encode())
    expect(page.locator(".alert")).to_contain_text("the limit is 2,000 features")
    upload(page, "wide.csv", table(60, [f"g{j}" for j in range(401)]).to_csv(index=False).encode(), "price")
    showing(page, "60 rows, 401 features")
    page.get_by_label("Find columns").fill("g3")
    click(page, "Leave out all found")
    showing(page, "60 rows, 290 features")
    click(page, "Show the fit")
    assert len(set(hold(page, [0.35, 0.6]))) == 2


@pytest.mark.endurance
def test_an_upload_touches_no_disk_and_is_freed_when_its_visitor_has_gone(visit, tmp_path):
    with Server(env=os.environ | {"TMPDIR": str(tmp_path), "RIDGE_LAB_MINUTES": "0.11"}) as site:
        sent = []
        page = visit(
            "lab",
            site=site,
            before=lambda page: page.on("websocket", lambda socket: socket.on("framesent", sent.append)),
        )
        (tmp_path / "probe").touch()
        untouched = tmp_path.stat().st_mtime_ns
        upload(page, "long.csv", table(60_000).to_csv(index=False).encode(), "price")
        showing(page, "60,000 rows")
        type_value(page, "Price λ", "3")
        assert tmp_path.stat().st_mtime_ns == untouched
        handle = next(text for text in reversed(sent) if isinstance(text, str)).split('"view":"')[1].split('"')[0]
        with page.expect_download() as started:
            click(page, "scikit-learn script")
        assert started.value.path().stat().st_size > 10**6
        with connect(f"{site.socket_url}api/frames") as socket:

            def answer():
                socket.send(frame_request(handle, {}))
                return socket.recv()

            assert len(handle) >= 32 and '"parts"' in answer()
            page.close()
            eventually(lambda: "no longer has this figure" in answer())


@on_both_hosts
def test_a_download_clicked_straight_after_typing_is_of_the_typed_price(visit):
    page = visit("lab")
    for typed in ("77", "0.5"):
        page.get_by_label("Price λ, typed exactly").fill(typed)
        assert set(pd.read_csv(io.BytesIO(download(page, "Weights (CSV)")))["lambda"]) == {float(typed)}


@on_both_hosts
def test_the_lab_opens_at_its_top_from_far_down_a_lesson(visit):
    page = visit("fee?step=explore")
    follow(page, "lab")
    fitted(page)
    assert page.evaluate("scrollY") == 0


def test_the_lab_asks_for_the_target_and_shows_what_it_read(visit):
    page = visit("lab")
    upload(
        page,
        "cars.csv",
        b"carid,mpg,weight,origin\n7,18,3504,1\n9,15,-999,1\n3,24,2372,3\n4,26,1835,2\n5,20,-999,2\n8,22,2833,1\n",
    )
    expect(page.get_by_text("Which column do you want to predict?")).to_be_visible()
    expect(page.locator(".sheet")).to_contain_text("named like an ID")
    assert not page.locator(".figure").count() and query(page) == {}
    assert page.locator(".sheet tbody tr").nth(1).locator("th, td").all_inner_texts() == [
        "Row 3",
        "9",
        "15",
        "missing",
        "1",
    ]
    choose(page, "Target: the column", "mpg")
    showing(page, "4 rows, 2 features")
    expect(page.locator(".results")).to_contain_text("No value for “weight”: 3, 6.")
    choose(page, "like a code", "A number")
    choose(page, "Role of origin", "Category")
    assert fitted(page) == ["origin 1", "origin 2", "origin 3", "weight"]
    showing(page, "6 rows")


@pytest.mark.endurance
def test_choices_outlive_one_another_other_tables_a_reload_and_a_new_version_of_the_file(visit):
    page, data = visit("lab"), table(names=["año", "b", "c", "d"]).assign(word=["x", "z"] * 30)
    upload(page, "mine.csv", data.to_csv(index=False).encode("cp1252"), "año")
    choose(page, "Role of b", "Left out")
    type_value(page, "Price λ", "40")
    choose(page, "Target: the column", "c")
    assert fitted(page) == ["año", "d", "price", "word z"]
    choose(page, "Target: the column", "año")
    choose(page, "alphabet", "Central European (Windows-1250)")
    choose(page, "Role of word", "Number")
    expect(page.locator(".alert")).to_contain_text("“word” holds no numbers")
    expect(page.get_by_label("Role of word")).to_have_value("category")

    def unchanged():
        showing(page, "Predicting “ańo”")
        assert (fitted(page), price(page), query(page)) == (["c", "d", "price", "word z"], "40", {})

    unchanged()
    click(page, "Diabetes")
    showing(page, "442 rows")
    click(page, "mine.csv")
    unchanged()
    page.reload()
    unchanged()
    upload(page, "mine.csv", data[:50].to_csv(index=False).encode("cp1252"))
    showing(page, "50 rows")
    unchanged()
    expect(page.get_by_role("button", name="mine.csv", exact=True)).to_have_count(1)


def test_files_that_cannot_be_fitted_do_not_replace_a_table(visit):
    page = mine(visit)
    before = description(page)
    for content, cause in [
        (b"x,y\n1,2\n3,5\n", "at least 3"),
        (b"y\n1\n4\n2\n", "No features"),
        (b"x,y\na,1\nb,1\n", "No column"),
    ]:
        upload(page, f"bad{len(content)}.csv", content)
        expect(page.locator(".lab")).to_contain_text(cause)
    click(page, "mine.csv")
    showing(page, "mine.csv")
    assert description(page) == before
    click(page, "Remove mine.csv")
    expect(page.get_by_role("button", name="mine.csv")).to_have_count(0)


def test_a_download_waits_for_the_change_that_was_typed_just_before_it(visit):
    page = mine(visit)
    page.get_by_label("Also missing in año").fill(str(table()["año"][0]))
    assert b"no value for" in download(page, "Rows left out (CSV)")


@pytest.mark.endurance
def test_tables_make_way_only_with_a_word_and_back_returns_to_ones_own(visit):
    page = mine(visit)
    follow(page, "lab?data=diabetes")
    showing(page, "442 rows")
    page.go_back()
    showing(page, "mine.csv")
    for rows in range(10, 15):
        page.get_by_text("Your own data").click()
        page.get_by_label("Or cells pasted").fill(table(rows).rename(columns={"price": "y"}).to_csv(index=False))
        click(page, "Use these cells")
        showing(page, f"{rows} rows")
    expect(page.locator(".alert")).to_contain_text("“mine.csv” has made way")
    page.get_by_label("Remove pasted cells (2)").dblclick()
    assert page.get_by_label("Remove pasted cells").count() == 4


@pytest.mark.endurance
def test_a_restart_is_announced_and_mended_and_a_lost_table_is_named(visit):
    with Server() as site:
        staying, reloading, bundled = mine(visit, site=site), mine(visit, site=site), visit("lab", site=site)
        reloading.goto("about:blank")
        site.stop()
        for page in (staying, bundled):
            expect(page.locator(".alert")).to_contain_text("The server is not answering")
            expect(page.get_by_role("dialog")).to_be_visible()  # Streamlit's own
        site.start()
        for page in (staying, bundled):
            expect(page.locator(".alert")).to_have_count(0)
            expect(page.get_by_role("dialog")).to_have_count(0, timeout=60_000)
            type_value(page, "Price λ", "7")
            expect(page.locator(".figure")).to_have_attribute("aria-label", re.compile("At λ = 7 "))
        reloading.go_back()
        expect(reloading.locator(".alert")).to_contain_text("no longer has “mine.csv”")
        assert not reloading.locator(".figure").count()
        upload(reloading, "mine.csv", table().to_csv(index=False).encode())
        showing(reloading, "Predicting “price”")
        assert price(reloading) == "40"


def test_a_table_that_the_server_has_dropped_is_sent_again_at_the_next_touch(visit, server):
    page = mine(visit)
    secret = page.evaluate("JSON.parse(sessionStorage['ridge-walkthrough.lab']).drafts.at(-1).source")
    urlopen(
        Request(f"{server.url}api/lab", b'{"ask": "forget", "ids": ["%b"]}' % secret.encode(), {"Lab-File-Size": "0"})
    ).read()
    type_value(page, "Price λ", "7")
    expect(page.locator(".figure")).to_have_attribute("aria-label", re.compile("At λ = 7 "), timeout=3000)
    expect(page.locator(".notice:visible, .alert")).to_have_count(0)


@pytest.mark.endurance
def test_long_work_shows_progress_and_ends_when_it_is_stopped_or_abandoned(visit, server):
    page = visit("lab")
    upload(page, "big.csv", table(1300, [f"g{j}" for j in range(1200)]).to_csv(index=False).encode(), "price")
    page.wait_for_selector("progress[value]")
    click(page, "Stop")
    expect(page.locator(".alert")).to_contain_text("You stopped it")
    eventually(lambda: not server.process.children(), 1.5)
    click(page, "Try again")
    page.wait_for_selector("progress[value]")
    page.close()
    eventually(lambda: not server.process.children(), 1.5)


def test_another_site_cannot_call_the_lab(server):
    url, body = f"{server.url}api/lab", b'{"ask": "keep"}'
    assert urlopen(Request(url, body, {"Lab-File-Size": "0"})).read() == b'{"kept":[]}\n'
    for request in (Request(url, body), Request(url, headers={"Origin": "http://other.test"}, method="OPTIONS")):
        with pytest.raises(HTTPError, match=r"40[045]"):
            urlopen(request)


@pytest.mark.parametrize(
    ("link", "target", "features"),
    [
        ("data=credit&target=Limit&features=Income-Ethnicity&lam=5", "Limit", 4),
        ("data=hitters&features=Hits-League&intercept=0&folds=5&show=fit", "Salary", 3),
        ("data=longley", "TOTEMP", 6),
    ],
)
def test_a_link_of_version_1_opens_its_table_target_and_features(visit, link, target, features):
    page = visit(f"lab?{link}")
    showing(page, f"Predicting “{target}”")
    assert len(fitted(page)) == features and query(page) == dict(parse_qsl(link))


def test_a_link_to_a_table_that_is_not_published_says_so(visit):
    page = visit("lab?data=<b>marks&lam=3&target=score")
    expect(page.locator(".alerts")).to_contain_text("“<b>marks”, is not published here")
    assert query(page) == {"data": "tecator"}
