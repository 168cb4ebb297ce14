"""Background processes that never outlive us."""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

Process = subprocess.Popen[bytes]

# The shell's input is a pipe from us. When it closes, even because we were killed, the whole group is told to stop.
_STOP_WITH_PARENT = 'exec 3<&0; ( (read -r _ <&3; kill -TERM 0) & ); exec "$@" </dev/null 3<&-'


def launch(command: Sequence[str], output: IO[bytes], **options: Any) -> Process:
    """Start `command` in a process group of its own. `options` are Popen's."""
    return subprocess.Popen(
        ["/bin/sh", "-c", _STOP_WITH_PARENT, "sh", *command],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        **options,
    )


def end(process: Process, patience: float) -> None:
    """Ask it to stop, wait up to `patience` seconds, then kill whatever is left of its group."""
    if patience:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(patience)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.communicate()


def last_words(log: Path) -> str:
    """The end of a log as one line, without Java's stack frames and routine notes, which would hide the cause."""
    lines = [" ".join(line.split()) for line in log.read_text(errors="replace").splitlines()]
    telling = [line for line in lines if line and not line.startswith(("at ", "... ")) and "][INFO ][" not in line]
    return " | ".join(telling[-6:])
