"""The launcher and `textrank stack`, with the real programs."""

import signal
import subprocess
import sys

import psutil
import pytest
import redis
from waiting import eventually

from textrank_worker.local import RedisServer, StackError, free_port, scratch_folder
from textrank_worker.local.process import last_words
from textrank_worker.local.programs import is_root
from textrank_worker.local.stack import claimed
from textrank_worker.search import SearchClient
from textrank_worker.settings import ServiceSettings


@pytest.fixture
def folder():
    with scratch_folder() as folder:
        yield folder


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("flavour", ["redis", "valkey"])
def test_a_killed_redis_comes_back_with_what_it_acknowledged(folder, flavour):
    with RedisServer(folder / "redis", flavour=flavour) as server:
        redis.Redis.from_url(server.url).rpush("list", "a", "b")
        server.kill()
        assert server.pid is None
        server.start()
        assert redis.Redis.from_url(server.url).lrange("list", 0, -1) == [b"a", b"b"]


def test_redis_has_written_every_push_that_it_acknowledges(own_redis):
    """With appendfsync everysec, a push that meets a running fsync stays in a buffer, and kill -9 loses it."""
    client = redis.Redis.from_url(own_redis.url)
    assert client.config_get("appendfsync") == {"appendfsync": "always"}
    client.rpush("list", "a")
    assert client.info("persistence")["aof_buffer_length"] == 0


def test_a_server_listens_on_loopback_alone_and_never_as_root(own_redis):
    process = psutil.Process(own_redis.pid)
    assert {connection.laddr.ip for connection in process.net_connections()} == {"127.0.0.1"}
    assert process.uids().effective != 0


def test_a_port_in_use_is_refused(folder, own_redis):
    with pytest.raises(StackError, match=f"Port {own_redis.port} is not free"):
        RedisServer(folder / "second", own_redis.port)


def test_a_free_port_is_not_given_out_twice():
    assert len({free_port() for _ in range(500)}) == 500


def test_a_servers_routine_notes_do_not_hide_why_it_stopped(tmp_path):
    cause = "Likely root cause: java.net.BindException: Address already in use"
    notes = 8 * ["[2027-01-04T16:57:08,249][INFO ][o.o.n.Node               ] [node] stopping ..."]
    (tmp_path / "log").write_text("\n".join([cause, "\tat java.base/sun.nio.ch.Net.bind0(Native Method)", *notes]))
    assert last_words(tmp_path / "log") == cause


def test_a_failed_start_shows_the_servers_log(folder):
    with pytest.raises(StackError, match=r"(?s)Redis did not start.*no-such-option"):
        RedisServer(folder / "redis", arguments=["--no-such-option", "1"]).start()


def test_a_server_does_not_outlive_a_killed_parent(folder):
    script = (
        "import pathlib, sys, time; from textrank_worker.local import RedisServer;"
        "server = RedisServer(pathlib.Path(sys.argv[1])).start(); print(server.pid, flush=True); time.sleep(60)"
    )
    with subprocess.Popen([sys.executable, "-c", script, folder / "redis"], stdout=subprocess.PIPE) as parent:
        server = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    eventually(lambda: is_gone(server))


def test_a_data_folder_serves_one_stack_at_a_time(folder):
    with claimed(folder / "data"), pytest.raises(StackError, match="Another stack"), claimed(folder / "data"):
        pass


def test_a_folder_with_other_files_is_left_alone(folder):
    (folder / "redis").mkdir()
    with pytest.raises(StackError, match="holds other files"), claimed(folder):
        pass
    assert [path.name for path in folder.iterdir()] == ["redis"]


@pytest.mark.skipif(not is_root(), reason="only root's servers run under another account")
def test_a_folder_that_the_servers_cannot_enter_is_named(folder):
    (folder / "private").mkdir(mode=0o700)
    with pytest.raises(StackError, match=r"cannot enter .*private"), claimed(folder / "private" / "data"):
        pass


def test_stack_serves_until_it_is_terminated_and_leaves_no_process(folder):
    options = ["--search-port", "0", "--redis-port", str(free_port()), "--data", folder / "data", "--heap", "512"]
    command = [sys.executable, "-m", "textrank_worker", "stack", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as stack:
        try:
            urls = dict(stack.stdout.readline().removeprefix("export ").strip().split("=") for _ in range(2))
            search = SearchClient(ServiceSettings(search_url=urls["TEXTRANK_SEARCH_URL"]))
            assert search.version().startswith("3.5")
            assert redis.Redis.from_url(urls["TEXTRANK_REDIS_URL"]).config_get("appendonly") == {"appendonly": "yes"}
            children = psutil.Process(stack.pid).children(recursive=True)
        finally:
            stack.send_signal(signal.SIGTERM)
    assert stack.returncode == 0
    eventually(lambda: all(map(is_gone, children)))
