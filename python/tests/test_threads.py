import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import terrarium
from terrarium import Simulation

only_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


@pytest.fixture(autouse=True)
def with_ctrl_c():
    """A shell's background job starts with it ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def digest_after(ticks):
    sim = Simulation("meadow", set={"species.rabbit.count": 600})
    sim.step(ticks)
    return sim.digest


def test_results_do_not_depend_on_threads():
    terrarium.set_threads(1)
    alone = digest_after(40)
    terrarium.set_threads(None)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(digest_after, [40] * 4)) == {alone}


def test_threads_may_share_a_world():
    shared, alone = Simulation(), Simulation()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (shared.step(5), shared.organisms(), shared.digest), range(20)))
    alone.step(100)
    assert shared.digest == alone.digest


@only_posix
def test_another_thread_runs_during_a_step_and_ctrl_c_ends_it():
    sim = Simulation("meadow")

    def interrupt():
        while sim.tick == 0:
            pass
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt).start()
        sim.step(10**12)
    other = Simulation("meadow")
    other.step(sim.tick)
    assert sim.digest == other.digest


@only_posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_step():
    digest = digest_after(20)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(digest_after, [20, 20]).get(120) == [digest, digest]


@only_posix
def test_ctrl_c_ends_the_command_with_its_save_written(pen, tmp_path):
    scenario = pen('return function(me) if not me.memory.began then print("under way") end me.memory.began = true end')
    Simulation(scenario).save("start.save")
    line = [sys.executable, "-m", "terrarium", "run", "start.save", "--ticks", str(10**12)]
    line += ["--save", "end.save", "--print"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        assert "under way" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=120)[0]
    assert Simulation("end.save").tick > 0
