"""The installed command, and the reverse proxy of docs/hosting.md."""

import os
import re
import shutil
import site
import socket
import subprocess
import sys
import venv
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from ridge_walkthrough.hosts.streamlit import network
from tests.browser.doing import arrive, click, hold
from tests.harness import ROOT, Server, eventually, free_port, upload

TABLE = b"x,z,y\n" + b"".join(b"%d.5,%d,%d\n" % (i % 97, i * i % 89, i % 97 + i % 7) for i in range(20_000))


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

    with Server(command=[scripts / "ridge-walkthrough", "--classroom"], cwd=tmp_path) as installed:
        assert not network.lan_address() or f"http://{network.lan_address()}:{installed.port}" in installed.log
        assert "External URL" not in installed.log
        page = visit("sweep", site=installed)
        assert page.eval_on_selector(".stApp", "node => getComputedStyle(node).backgroundColor") == "rgb(252, 251, 248)"
        assert len(set(hold(page, [0.2, 0.6]))) == 2
        page.mouse.up()
        page.locator(".masthead").get_by_text("The lab").click()
        expect(page.locator("h1")).to_contain_text("Salary")
        upload(page, "mine.csv", TABLE)
        expect(page.locator(".story header")).to_contain_text("20,000 rows")


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_the_documented_nginx_configuration_serves_two_processes(visit, tmp_path):
    port = free_port()
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.S)[1]
    block = block.replace("listen 8080", f"listen 127.0.0.1:{port}")
    temporary = "".join(
        f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with Server(base="ridge") as first, Server(base="ridge") as second:
        block = block.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
        config = f"daemon off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {temporary} {block} }}"
        (tmp_path / "nginx.conf").write_text(config)
        with subprocess.Popen(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
            try:
                eventually(listening)
                frames = []

                def listen(page):
                    page.on("websocket", lambda each: "frames" in each.url and each.on("framereceived", frames.append))

                page = visit(
                    "fee?step=price", site=SimpleNamespace(url=f"http://127.0.0.1:{port}/ridge/"), before=listen
                )
                assert len(set(hold(page, [0.3, 0.6]))) == 2 and frames
                page.mouse.up()
                page.locator(".onward").click()
                arrive(page, "one-dot")
                page.locator(".masthead").get_by_text("The lab").click()
                upload(page, "mine.csv", TABLE)
                expect(page.locator(".story header")).to_contain_text("20,000 rows")
                click(page, "Show the fit")
                frames.clear()
                assert len(set(hold(page, [0.3, 0.6]))) == 2 and frames
            finally:
                nginx.terminate()
