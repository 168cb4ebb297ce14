"""The `textrank` command: a table of commands, each imported only when it is run, and one way to fail."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from textrank.errors import OptionError, TextRankError
from textrank_worker.errors import ServiceError
from textrank_worker.logs import printable

# The command NAME is the function NAME of the module cli/NAME.py. Its summary is here so that --help imports none.
COMMANDS = {
    "extract": "Print the keywords, keyphrases and summary of files.",
    "evaluate": "Score options on your own labelled documents.",
    "preview": "Show the facet that an index would get, writing nothing.",
    "setup": "Check an index, add the mappings, and record it in textrank.toml.",
    "worker": "Tag queued documents, and watch for new and edited ones.",
    "backfill": "Tag every untagged or stale document of an index.",
    "enqueue": "Queue documents by id.",
    "status": "Show coverage, queues, lag and workers.",
    "metrics": "Print or serve the status for Prometheus.",
    "explain": "Say why one document is tagged, stale, skipped or set aside.",
    "dead": "List, retry or drop the documents that were set aside.",
    "pause": "Stop writing to an index.",
    "resume": "Write to a paused index again.",
    "clear": "Remove the values that we wrote, and nothing else.",
    "ui": "Browse the tags in a read-only page, and see why a text gets them.",
    "stack": "Run OpenSearch and Redis on loopback, without Docker.",
    "demo": "Do the whole job on sample articles, with local servers.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        _spare_needless_work()
        if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that is not set to UTF-8 cannot show every tag
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except Exception as error:
            if (failure := _expected(error)) is None:
                raise
            message, exit_code = failure
            click.echo(f"Error: {printable(message)}", err=True)
            ctx.exit(exit_code)


def _spare_needless_work() -> None:
    """Together these are a third of a short run. Call this before a command's libraries are imported."""
    gc.set_threshold(50_000)  # the collector would go through their objects many times as they load
    atexit.register(gc.freeze)  # and once more at exit
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads spin at first, and we never use them


def _expected(error: Exception) -> tuple[str, int] | None:
    """The message and exit code of a failure that is no fault of the program."""
    if (redis := sys.modules.get("redis")) and isinstance(error, redis.RedisError):
        from textrank_worker.queue.connection import explain_failure

        error = explain_failure(error)
    if isinstance(error, ServiceError):
        return str(error), error.exit_code
    if isinstance(error, TextRankError):
        return str(error), 2 if isinstance(error, OptionError) else 1
    return None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="textrank-ingest")
def main() -> None:
    """Keeps an Elasticsearch or OpenSearch index tagged with keywords, keyphrases and summaries."""
