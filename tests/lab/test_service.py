"""The lab's answers, its visitors' budget, and its workers."""

import csv
import gc
import io
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary

import psutil
import pytest

from ridge_walkthrough.lab import MAX_CELLS, TableError, read_table, uploads, worker
from ridge_walkthrough.lab.service import Lab, Request
from ridge_walkthrough.lab.tables.limits import check_cells
from ridge_walkthrough.lab.uploads import Uploads
from tests.harness import ROOT, eventually

GAPPY = b"Title\n\nx,z,y\n1,5,2\n2,,5\n4,1,6\n\n7,2,9\nSubtotal,8,22\n3,3,\n5,9,1\n"
LONG = b"x,z,y\n" + b"".join(b"%d.5,%d,%d\n" % (i % 97, i * i % 89, i % 7) for i in range(4000))
SETTINGS = {"target": "y", "features": ["x", "z"]}


def ask(lab, question, who="a", content=b"", **more):
    sent = {"ask": question, "source": who * 32, "settings": SETTINGS, "filename": "t.csv" * bool(content)} | more
    return lab.answer(Request.parse(sent), content, worker.Job())


def new_lab(**limits):
    return Lab(WeakValueDictionary(), {}, Uploads(**limits))


def test_every_row_that_is_left_out_is_listed_by_its_number_in_the_file():
    lab = new_lab()
    assert "No value for “z”: 5." in ask(lab, "fit", content=GAPPY)["report"]
    rows = list(csv.reader(io.StringIO(ask(lab, "download", download="dropped")["text"])))[1:]
    assert dict(rows) == {
        "1": "above the table",
        "5": "no value for “z”",
        "9": "a total or an average",
        "10": "no value for the target “y”",
    }


def test_a_failed_step_leaves_the_figure_and_forgetting_frees_it():
    lab = new_lab()
    view = ask(lab, "fit", content=GAPPY)["figure"]["id"]
    assert "No features" in ask(lab, "fit", settings={"target": "y", "features": []})["problem"]
    assert "PDF" in ask(lab, "read", "b", b"%PDF")["problem"] and ask(lab, "read", "b") == {"gone": True}
    assert list(lab.views) == [view] and ask(lab, "keep", ids=["a" * 32, "b" * 32]) == {"kept": ["a" * 32]}
    ask(lab, "forget", ids=["a" * 32])
    assert not lab.views and ask(lab, "fit") == {"gone": True}


def test_a_file_that_is_sent_again_is_not_read_again(monkeypatch):
    lab = new_lab()
    first = ask(lab, "read", content=GAPPY)
    monkeypatch.delattr(uploads, "open_table")
    assert ask(lab, "read", content=GAPPY) == first


@pytest.mark.parametrize("during", ["Reading", "Fitting", "keeping", "nothing"])
@pytest.mark.parametrize("question", ["read", "weights"])
def test_a_figure_survives_another_request_that_sends_the_same_file(monkeypatch, question, during):
    lab, waiting = new_lab(), [question]

    def overtaking(name, method):
        def overtaken(self, *arguments):
            outcome = method(self, *arguments)
            if during in (name, arguments[0]) and waiting:
                ask(lab, waiting.pop(), content=GAPPY)
            return outcome

        return overtaken

    monkeypatch.setattr(worker.Job, "run", overtaking("running", worker.Job.run))
    monkeypatch.setattr(Uploads, "result", overtaking("keeping", Uploads.result))
    view = ask(lab, "fit", content=GAPPY)["figure"]["id"]
    assert bool(waiting) == (during == "nothing")
    ask(lab, question, content=GAPPY)
    gc.collect()
    assert lab.views[view] is lab.uploads.held["a" * 32].result.view


def test_a_figure_has_the_same_name_in_another_process_but_not_for_another_visitor():
    first, second, other = (ask(new_lab(), "fit", who, GAPPY)["figure"]["id"] for who in "aab")
    assert first == second != other


def test_the_budget_refuses_a_newcomer_until_someone_has_been_away_for_long():
    lab = new_lab(megabytes=2)
    assert all("figure" in ask(lab, "fit", who, LONG) for who in "ab")
    assert "no room" in ask(lab, "fit", "c", LONG)["problem"]
    with pytest.raises(TableError, match="no room"), lab.uploads.receiving(2**20):
        pass
    lab.uploads.held["b" * 32].seen -= uploads.AWAY + 1
    assert "figure" in ask(lab, "fit", "c") and [id[0] for id in lab.uploads.held] == ["a", "c"]


@pytest.mark.parametrize(
    "sent",
    [None, [], {"ask": "x"}, {"ask": "download"}, {"ask": "fit", "settings": {}}, {"ask": "read", "choices": 3}],
)
def test_a_malformed_request_is_a_value_error(sent):
    with pytest.raises(ValueError):
        Request.parse(sent)


@pytest.mark.parametrize("features", [1, 3, 2000])
def test_a_file_at_the_stated_limit_is_within_the_files_own(features):
    check_cells((MAX_CELLS // features + 100) * (features + 1))
    with pytest.raises(TableError):
        check_cells(3 * MAX_CELLS)


def run(work, *arguments, job=None, seconds=10):
    return (job or worker.Job()).run("Testing", seconds, work, *arguments)


def test_a_worker_returns_results_refusals_and_faults():
    assert run(os.getpid) != os.getpid() == run(os.getpid, seconds=0)
    with pytest.raises(TableError, match="PDF"):
        run(read_table, b"%PDF", "a.csv")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        run(divmod, 1, 0)


def test_a_worker_is_killed_at_its_limits(monkeypatch):
    monkeypatch.setattr(worker, "MAX_MEMORY", 100 * 2**20)
    with pytest.raises(TableError, match="MB of memory"):
        run(exec, "import time; held = b'x' * 200_000_000; time.sleep(30)")
    monkeypatch.setattr(worker, "MAX_SECONDS", 0.2)
    with pytest.raises(TableError, match="minutes"):
        run(time.sleep, 30)


def test_long_work_queues_and_stops_while_quick_work_passes_it():
    jobs, futures = [worker.Job() for _ in range(4)], []
    work = "import time; from ridge_walkthrough.lab import worker; worker.Job.progress(0.5); time.sleep(60)"
    with ThreadPoolExecutor(4) as pool:
        for job in jobs:
            futures.append(pool.submit(run, exec, work, job=job))
            eventually(lambda job=job: job.status)
        eventually(lambda: [job.status.get("share", job.status.get("place")) for job in jobs] == [0.5, 0.5, 1, 2])
        assert run(abs, -3, seconds=1) == 3
        jobs[0].stopped.set()
        eventually(lambda: jobs[2].status.get("share") and jobs[3].status["place"] == 1)
        for job in jobs:
            job.stopped.set()
    assert all(isinstance(future.exception(), worker.Stopped) for future in futures)
    assert not any(worker.queues.values())


def test_a_worker_ends_with_a_parent_that_is_killed():
    code = "import time; from ridge_walkthrough.lab.worker import Job; Job().run('', 10, time.sleep, 60)"
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT) as parent:
        (child,) = eventually(psutil.Process(parent.pid).children)
        eventually(lambda: child.num_threads() > 1)
        parent.kill()
    eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
