"""Starts the app and drives it, for the tests and the benchmarks. Everything stays on loopback."""

import json
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

ROOT = Path(__file__).parent.parent
LIVE = "html[data-python=ready]"  # on the static site
COMMAND = (sys.executable, "-m", "ridge_walkthrough.hosts.command")
SETTLED = ".figure[data-frame][aria-busy=false]"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found


class Server:
    """`streamlit run app.py`, or another command that takes its flags, as a context manager."""

    def __init__(
        self, *flags, base="", command=(sys.executable, "-m", "streamlit", "run", "app.py"), cwd=ROOT, env=None
    ):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/{base}/".removesuffix("/" * (not base))
        self.socket_url = self.url.replace("http", "ws", 1)
        self.command = [
            *command,
            f"--server.port={self.port}",
            "--server.headless=true",
            f"--server.baseUrlPath={base}",
            *flags,
        ]
        self.options = {"cwd": cwd, "env": env}
        self.output = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def link(self, path):
        return self.url + path

    def start(self):
        self.process = psutil.Popen(self.command, stdout=self.output, stderr=subprocess.STDOUT, **self.options)
        eventually(self.answers, 60)
        return self

    def answers(self):
        assert self.process.poll() is None, self.log
        with suppress(OSError), urllib.request.urlopen(f"{self.url}_stcore/health", timeout=2):
            return True

    def stop(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        self.output.seek(0)
        return self.output.read()

    @property
    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    @property
    def megabytes(self):
        return self.process.memory_info().rss / 2**20

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


def build(folder, *flags, **options):
    return subprocess.run([*COMMAND, "build", folder, *flags], cwd=ROOT, capture_output=True, text=True, **options)


class Site:
    """The static site, wherever it is served."""

    def __init__(self, url, folder=None):
        self.url, self.folder = url, folder

    def link(self, path):
        return self.url + re.sub(r"^[\w-]+(?=\?|$)", r"\g<0>.html", path)


class PlainHandler(SimpleHTTPRequestHandler):
    """As `python -m http.server`, on a system that knows only the oldest MIME types."""

    def guess_type(self, path):
        known = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
        return known.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):  # a browser that leaves in mid-download
        pass


@contextmanager
def serving(folder):
    """Serves the folder's parent, so that the site is in a subfolder."""
    with FileServer(("127.0.0.1", 0), partial(PlainHandler, directory=folder.parent)) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        try:
            yield Site(f"http://127.0.0.1:{files.server_port}/{folder.name}/", folder)
        finally:
            files.shutdown()


@contextmanager
def fresh_site():
    with tempfile.TemporaryDirectory() as top:
        build(folder := Path(top, "ridge"), check=True)
        with serving(folder) as site:
            yield site


@contextmanager
def nginx(folder, http):
    """Runs nginx with this in its http block, where PORT stands for a free port. Yields its address."""
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    http = f"access_log off; {temporary} {http.replace('PORT', f'127.0.0.1:{port}')}"
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {http} }}"
    )

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            eventually(listening)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.terminate()


# ---- Without a browser


def frame_request(view, state, n=1, run=1, **more):
    return json.dumps({"n": n, "run": run, "view": view, "state": state} | more)


async def show_page(stream, name, page_hashes):
    """Ask a real Streamlit session for a page, as the browser does, and wait for its script to finish."""
    request = BackMsg()
    request.rerun_script.page_name = name
    request.rerun_script.page_script_hash = page_hashes.get(name, "")
    await stream.send(request.SerializeToString())
    while True:
        message = ForwardMsg.FromString(await stream.recv())
        page_hashes.update({page.url_pathname: page.page_script_hash for page in message.navigation.app_pages})
        assert not message.delta.new_element.HasField("exception") and not message.HasField("page_not_found")
        if message.WhichOneof("type") == "script_finished":
            return


# ---- With one


def launch_chromium(playwright):
    """The system's Chromium if there is one, and otherwise Playwright's own."""
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])


def settle(page):
    """Wait until nothing glides, and the picture and the URL have caught up with the controls."""
    seen = None
    while seen != (seen := (page.get_attribute(SETTLED, "data-frame"), page.url)):
        page.wait_for_timeout(200)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def upload(page, name, content, target=None):
    if not page.locator("input[type=file]").count():
        page.get_by_text("Your own data").click()
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
    if target:
        page.get_by_role("button", name=f"Remove {name}").last.wait_for(timeout=120_000)
        page.get_by_label("Target: the column to predict").select_option(target)
