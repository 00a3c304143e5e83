"""Starting the app, and putting it behind a proxy."""

import os
import re
import shutil
import site
import subprocess
import sys
import venv
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from ridge_walkthrough.hosts.streamlit import network
from tests.browser.doing import arrive, click, hold
from tests.classroom.attendee import Attendee
from tests.harness import COMMAND, ROOT, Server, eventually, nginx, upload

TABLE = b"x,z,y\n" + b"".join(b"%d.5,%d,%d\n" % (i % 97, i * i % 89, i % 97 + i % 7) for i in range(20_000))


@pytest.mark.endurance
def test_the_wheel_gives_a_command_that_runs_the_whole_app_from_any_folder(visit, tmp_path):
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT], check=True)
    subprocess.run([*pip, "--python", tmp_path / "env", "install", "--no-deps", *tmp_path.glob("*.whl")], check=True)
    (packages,) = (tmp_path / "env").glob("[Ll]ib/**/site-packages")
    assert {path.name for path in packages.iterdir() if not path.suffix} == {"ridge_core", "ridge_walkthrough"}
    assert not list(packages.glob("*.py"))
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))

    subprocess.run([scripts / "ridge-walkthrough", "build", "site"], cwd=tmp_path, check=True)
    assert "Mozilla Public License" in (tmp_path / "site/licences.txt").read_text(encoding="utf-8")

    with Server(command=[scripts / "ridge-walkthrough", "--classroom"], cwd=tmp_path) as installed:
        assert not network.lan_address() or f"http://{network.lan_address()}:{installed.port}" in installed.log
        assert "External URL" not in installed.log
        page = visit("sweep", site=installed)
        assert page.eval_on_selector(".stApp", "node => getComputedStyle(node).backgroundColor") == "rgb(252, 251, 248)"
        assert len(set(hold(page, [0.2, 0.6]))) == 2
        page.mouse.up()
        page.locator(".masthead").get_by_text("The lab").click()
        expect(page.locator("h1")).to_contain_text("fat")
        upload(page, "mine.csv", TABLE)
        expect(page.locator(".story header")).to_contain_text("20,000 rows")


needs_nginx = pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")


def moves_by_socket(visit, url, path):
    frames = []

    def listen(page):
        page.on("websocket", lambda each: "frames" in each.url and each.on("framereceived", frames.append))

    page = visit(path, site=SimpleNamespace(link=url.__add__), before=listen)
    assert len(set(hold(page, [0.3, 0.6]))) == 2 and frames
    page.mouse.up()
    page.locator(".onward").click()
    arrive(page, "one-dot")
    assert page.url == f"{url}one-dot"
    page.locator(".masthead").get_by_text("The lab").click()
    upload(page, "mine.csv", TABLE)
    expect(page.locator(".story header")).to_contain_text("20,000 rows")
    click(page, "Show the fit")
    frames.clear()
    assert len(set(hold(page, [0.3, 0.6]))) == 2 and frames


@needs_nginx
@pytest.mark.endurance
def test_the_documented_nginx_configuration_serves_two_processes(visit, tmp_path):
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.S)[1]
    with Server(base="ridge") as first, Server(base="ridge") as second:
        block = block.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
        with nginx(tmp_path, block.replace("listen 8080", "listen PORT")) as url:
            moves_by_socket(visit, f"{url}ridge/", "fee?step=price")
            with ExitStack() as stack:  # each newcomer has no cookie, and so would land on either process
                for code in ("AAAAA", "BBBBB", "CCCCC"):
                    address = f"{url.replace('http', 'ws')}ridge/"
                    members = [Attendee(stack, address, code, role) for role in ["starter", *["student"] * 8]]
                    members[0].until(lambda status: status["students"] == 8)


@needs_nginx
def test_a_proxy_may_strip_a_prefix_and_leave_the_port_out_of_the_host(visit, server, tmp_path):
    block = f"""server {{ listen PORT; location /~/+/ {{
        proxy_pass {server.url}; proxy_http_version 1.1; proxy_set_header Host $host;
        proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade; }} }}"""
    with nginx(tmp_path, block) as url:
        moves_by_socket(visit, f"{url}~/+/", "fee/x/y?step=price")


@pytest.mark.parametrize(
    ("pattern", "words"), [("**/page/lesson.js", "scripts could not"), ("**/plotly.js", "library could not")]
)
def test_a_script_that_fails_to_load_is_reported(visit, pattern, words):
    page = visit("fee", before=lambda page: page.route(pattern, lambda route: route.abort()), wait=None)
    expect(page.get_by_role("alert").filter(has_text=words)).to_be_visible()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for a browser is a shell script")
def test_a_browser_opens_and_no_advert_covers_the_page(visit, tmp_path):
    (tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    (tmp_path / "browser").chmod(0o700)
    (tmp_path / ".claude").mkdir()  # Streamlit advertises to those who have such a folder
    env = os.environ | {"BROWSER": str(tmp_path / "browser"), "HOME": str(tmp_path)}
    with Server("--server.headless=false", command=COMMAND, env=env) as site:
        opened = eventually(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text())
        assert opened.strip() == f"http://localhost:{site.port}"
        page = visit("fee?step=price", site=site)
        page.wait_for_timeout(1500)
        assert not page.get_by_text(re.compile("skills", re.I)).count()
