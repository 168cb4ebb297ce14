"""The life of one server process: start, wait until it answers, stop, kill, start again."""

import os
import pwd
import socket
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Self

from textrank_worker.local.process import Process, end, last_words, launch
from textrank_worker.local.programs import StackError, is_root, readable_by_all

HOST = "127.0.0.1"
START_SECONDS = 300
STOP_SECONDS = 60


def listen(port: int) -> socket.socket:
    """Listen on this loopback port, or on any free one if it is 0."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise StackError(f"Port {port} is not free ({os.strerror(error.errno or 0)}). Choose another.") from error


def free_port(wanted: int = 0) -> int:
    """A port that the system gives to nobody else for a minute, since a server takes seconds to bind it."""
    with listen(wanted) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()  # the side that closes first stays in TIME_WAIT, which holds the port
        return int(probe.getsockname()[1])


class Server(ABC):
    """A server on loopback that keeps its data in `folder`. A restart finds the same port and data."""

    name: str
    scheme: str

    def __init__(self, folder: Path, port: int = 0) -> None:
        self.folder = folder.absolute()
        self.port = free_port(port)
        self.log_file = self.folder / "server.log"
        self._process: Process | None = None

    @abstractmethod
    def prepare(self) -> tuple[list[str], dict[str, str]]:
        """Install the program and fill the folder. Return the command and its environment."""

    @abstractmethod
    def answers(self) -> bool:
        """Whether the server is ready for work."""

    @property
    def url(self) -> str:
        return f"{self.scheme}://{HOST}:{self.port}"

    @property
    def pid(self) -> int | None:
        """The server's process id while it runs."""
        return self._process.pid if self._process and self._process.poll() is None else None

    def start(self, *, wait: bool = True) -> Self:
        """Start the server unless it runs. Without `wait`, return before it answers."""
        if self.pid is None:
            self.kill()
            self._launch()
        if wait:
            self.wait_until_ready()
        return self

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self.answers():
            if self.pid is None or time.monotonic() > deadline:
                self.kill()
                raise StackError(f"{self.name} did not start. Its log ends: {last_words(self.log_file)}")
            time.sleep(0.05)

    def stop(self) -> None:
        """Ask the server to shut down, and wait for it."""
        self._end(STOP_SECONDS)

    def kill(self) -> None:
        """End the server and its children at once, as a crash would."""
        self._end(0)

    def restart(self) -> None:
        self.stop()
        self.start()

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _launch(self) -> None:
        free_port(self.port)  # or we would take a stranger's answer for our server's
        with readable_by_all():
            self.folder.parent.mkdir(parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        command, environment = self.prepare()
        environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(self.folder), **environment}
        with self.log_file.open("wb") as output:
            self._process = launch(command, output, env=environment, cwd=self.folder, **self._hand_over_to_nobody())

    def _end(self, patience: float) -> None:
        process, self._process = self._process, None
        if process:
            end(process, patience)

    def _hand_over_to_nobody(self) -> dict[str, Any]:
        """Search servers refuse to run as root. Give the folder away, and return the arguments that drop root."""
        if not is_root():
            return {}
        nobody = pwd.getpwnam("nobody")
        for path in [self.folder, *self.folder.rglob("*")]:
            os.lchown(path, nobody.pw_uid, nobody.pw_gid)
        return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
