import io
import os
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import Ridge
from websockets.sync.client import connect

from tests.browser.doing import arrive, click, description, hold, picture, query, type_value
from tests.harness import Server, eventually, frame_request, settle, upload

NAMES = ["=1+1", "<img src=x onerror=alert(1)>", "$x$ **b** :smile:", "año"]


def table(n=60, names=NAMES):
    random = np.random.RandomState(0)
    X = random.randn(n, len(names)).round(2)
    return pd.DataFrame(X, columns=names).assign(price=(X.sum(axis=1) + random.randn(n)).round(2))


def showing(page, text):
    expect(page.locator(".story header")).to_contain_text(text, timeout=90_000)
    settle(page)


def download(page, label):
    with page.expect_download() as started:
        click(page, label)
    return started.value.path().read_bytes()


def test_from_a_messy_upload_to_the_downloads(visit):
    page, data = visit("lab"), table()
    upload(
        page, "my <b>prices.csv", ("Prices\r\n\r\n" + data.to_csv(sep=";", decimal=",", index=False)).encode("cp1252")
    )
    showing(page, "60 rows, 4 features")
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
    assert [float(line.split()[0]) for line in printed.splitlines()[1:]] == pytest.approx(expected)


def test_an_upload_outlives_a_failed_one_and_another_page_and_is_private(visit):
    page = visit("lab")
    upload(page, "mine.csv", table().to_csv(index=False).encode())
    showing(page, "mine.csv")
    type_value(page, "Price λ", "40")
    before = picture(page)
    upload(page, "report.pdf", b"%PDF-1.4")
    expect(page.locator(".alert")).to_contain_text("is a PDF document")
    assert picture(page) == before

    page.get_by_role("link", name="Lesson: cross-validation").click()
    arrive(page, "choose")
    page.locator(".masthead").get_by_text("The lab").click()
    showing(page, "mine.csv")
    assert picture(page) == before
    click(page, "Share")
    expect(page.locator("dialog")).to_contain_text("it has no link")
    showing(visit("lab"), "Salary")


def test_pasted_cells_with_a_stray_word_ask_what_to_do(visit):
    page, cells = visit("lab"), table(names=["a", "b"]).astype(object)
    cells.loc[4, "a"] = "**oops**"
    page.get_by_text("Your own data").click()
    page.get_by_label("Or cells pasted").fill(cells.to_csv(sep="\t", index=False))
    click(page, "Use these cells")
    showing(page, "59 rows, 2 features")
    expect(page.locator(".st-key-lab-source")).to_contain_text("**oops**")
    page.get_by_label("How to read it, question 1").click()
    page.get_by_role("option").last.click()
    showing(page, "60 rows, 1 feature")


def test_choices_on_a_bundled_table_travel_in_its_link(visit):
    page = visit("lab")
    page.get_by_text("Diabetes").click()
    showing(page, "442 rows, 10 features")
    page.get_by_role("button", name="Target, features and options").click()
    page.get_by_label("Target: the column to predict").click()
    page.get_by_role("option", name="bmi").click()
    showing(page, "Predicting “bmi”")
    page.get_by_text("Standardise", exact=True).click()
    page.wait_for_url("**standardize=0*")
    page.keyboard.press("Escape")
    type_value(page, "Price λ", "500")
    assert query(page) == {"data": "diabetes", "target": "bmi", "standardize": "0", "lam": "500"}
    assert description(visit(page.url.rpartition("/")[2])) == description(page)


def test_too_many_features_are_refused_and_a_wide_table_works(visit):
    page = visit("lab")
    upload(page, "huge.csv", table(5, [f"g{j}" for j in range(2100)]).to_csv(index=False).encode())
    expect(page.locator(".alert")).to_contain_text("the limit is 2,000 features")
    upload(page, "wide.csv", table(60, [f"g{j}" for j in range(401)]).to_csv(index=False).encode())
    showing(page, "60 rows, 401 features")
    assert len(set(hold(page, [0.2, 0.5]))) == 2


def test_an_upload_touches_no_disk_and_is_freed_when_its_visitor_has_gone(visit, tmp_path):
    with Server("--server.disconnectedSessionTTL=1", env=os.environ | {"TMPDIR": str(tmp_path)}) as site:
        sent = []
        page = visit(
            "lab",
            site=site,
            before=lambda page: page.on("websocket", lambda socket: socket.on("framesent", sent.append)),
        )
        (tmp_path / "probe").touch()
        untouched = tmp_path.stat().st_mtime_ns
        upload(page, "long.csv", table(60_000).to_csv(index=False).encode())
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
        with pytest.raises(HTTPError, match="404"):
            urlopen(started.value.url)
