"""Measures the service beside the search server's own limit. docs/service-benchmarks.md gives the method."""

import json
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import click

from textrank import Document, Extractor
from tools.bench.service_rig import INDEX, Cost, Rig, documents_option, local_rig

SCRIPTS = Path(__file__).with_name("service_scripts.py")
# A document's bytes, how many there are, and the scripts' batch, which is the service's own for that size.
SIZES = {"1kb": (1_000, 100_000, 500), "20kb": (20_000, 8_000, 100)}
LIMIT, BARE, BACKFILL, WATCHED, NO_OP, PEER = (
    "the server's limit",
    "a script on our library",
    "backfill",
    "backfill with the watcher on",
    "backfill with nothing to do",
    "a script on rapid_textrank",
)


def backfill(rig: Rig, size: str, rounds: int, peers: Path | None) -> None:
    length, count, batch = SIZES[size]
    rig.load(count, length)
    values = _ready_made_values(rig, count, length)

    def script(python: Path | str, source: Path | str) -> Cost:
        rig.fresh_index()
        command = [python, SCRIPTS, rig.search_server.url, INDEX, count, batch, source]
        with rig.measured() as cost:
            seconds = float(subprocess.check_output(list(map(str, command))))
        return replace(cost, seconds=seconds)  # its own figure, which leaves out its start-up

    def backfills(*flags: str) -> list[Cost]:
        rig.fresh_index()
        costs = []
        with rig.worker(*flags) as worker:
            for _ in range(2):
                with rig.measured(worker) as cost:
                    rig.run("backfill", INDEX)
                costs.append(cost)
                _wait_for_merges(rig)
        if (writes := _stats(rig)["indexing"]["index_total"]) != count:
            raise SystemExit(f"Two backfills of {count:,} documents made {writes:,} writes.")
        return costs

    def note(label: str, cost: Cost) -> None:
        costs[label].append(cost)
        print(f"{label}: {cost}", file=sys.stderr)

    script(sys.executable, values)  # these two warm the server up
    backfills()
    costs: dict[str, list[Cost]] = {label: [] for label in (LIMIT, BARE, BACKFILL, WATCHED, NO_OP, PEER)}
    for _ in range(rounds):
        note(LIMIT, script(sys.executable, values))
        note(BARE, script(sys.executable, "textrank"))
        for label, flags in ((BACKFILL, ["--no-watch"]), (WATCHED, [])):
            first, second = backfills(*flags)
            note(label, first)
            note(NO_OP, second)
    if peers:
        note(PEER, script(peers, "rapid_textrank"))
    print(f"\n{count:,} documents of {length:,} bytes")
    _print_rates({label: found for label, found in costs.items() if found}, count)


def _print_rates(costs: dict[str, list[Cost]], count: int) -> None:
    rates = {label: [count / cost.seconds for cost in found] for label, found in costs.items()}
    print("  Documents a second (range); against the backfill; CPU microseconds a document in the server, and outside")
    for label, found in rates.items():
        spread, ratio = f"({min(found):,.0f} to {max(found):,.0f})", median(found) / median(rates[BACKFILL])
        inside = 1e6 * median(cost.search for cost in costs[label]) / count
        outside = 1e6 * median(cost.worker + cost.commands + cost.redis for cost in costs[label]) / count
        print(f"  {label:<30}{median(found):>8,.0f} {spread:<22}{ratio:.2f}{inside:>8,.0f}{outside:>8,.0f}")
    print(f"  The backfill runs at {median(rates[BACKFILL]) / median(rates[LIMIT]):.0%} of the limit.", flush=True)


def _ready_made_values(rig: Rig, count: int, length: int) -> Path:
    results = Extractor().extract_many(Document(**rig.corpus.document(n, length)) for n in range(count))
    values = [{"keywords": one.keywords, "keyphrases": one.keyphrases, "summary": one.summary} for one in results]
    (path := rig.folder / "values.json").write_text(json.dumps(values))
    return path


def _stats(rig: Rig) -> dict[str, dict[str, int]]:
    return dict(rig.client.request("GET", f"/{INDEX}/_stats/indexing,merge")["_all"]["primaries"])


def _wait_for_merges(rig: Rig) -> None:
    while _stats(rig)["merges"]["current"]:
        time.sleep(0.1)


def latency(rig: Rig) -> None:
    print("\nA lone id, from RPUSH until a real-time GET shows its tags: milliseconds")
    for size, (length, count, _) in SIZES.items():
        rig.load(count, length)
        rig.fresh_index()
        with rig.worker():
            idle = [_lone_id(rig, f"idle-{n}", length) for n in range(50)]
            busy: list[float] = []
            running = rig.spawn("backfill", INDEX)
            while not rig.redis.exists("textrank:backfill"):
                time.sleep(0.01)
            while running.poll() is None:
                busy.append(_lone_id(rig, f"busy-{len(busy)}", length))
        for label, found in (("idle", idle), ("during a backfill", busy)):
            print(f"  {size:<6}{label:<20}median {median(found):>5.0f}   worst {max(found):>5.0f}   of {len(found)}")


def _lone_id(rig: Rig, document_id: str, length: int) -> float:
    time.sleep(0.13)
    rig.client.request("PUT", f"/{INDEX}/_doc/{document_id}", rig.corpus.document(document_id, length))
    started = time.perf_counter()
    rig.redis.rpush("textrank:live", json.dumps({"index": INDEX, "id": document_id}))
    while "keywords" not in rig.client.request("GET", f"/{INDEX}/_source/{document_id}"):
        time.sleep(0.005)
    return 1000 * (time.perf_counter() - started)


def commands(rig: Rig) -> None:
    print("\nWhole commands on documents of 1,000 bytes: seconds")
    for count in (100, 100_000):
        rig.load(count)
        rig.fresh_index()
        seconds = {"preview": median(rig.seconds_of("preview", INDEX) for _ in range(3))}
        with rig.worker():
            seconds["backfill"] = rig.seconds_of("backfill", INDEX)
            _wait_for_merges(rig)
            seconds["status"] = median(rig.seconds_of("status") for _ in range(3))
        seconds["explain"] = median(rig.seconds_of("explain", INDEX, "1") for _ in range(3))
        seconds["clear"] = rig.seconds_of("clear", INDEX, "--yes")
        print(f"  {count:>9,}" + "".join(f"   {label} {taken:.2f}" for label, taken in seconds.items()))


@click.command(help=__doc__)
@click.option("--only", type=click.Choice([*SIZES, "latency", "commands"]), multiple=True)
@documents_option
@click.option("--peers", type=click.Path(exists=True, path_type=Path), help="A Python that has rapid-textrank.")
@click.option("--rounds", type=click.IntRange(min=1), default=3, show_default=True)
@click.option("--apart", is_flag=True, help="Keep half of the cores for the search server alone.")
def main(only: tuple[str, ...], files: list[Path], peers: Path | None, rounds: int, apart: bool) -> None:
    with local_rig(files, apart=apart) as rig:
        for part in only or (*SIZES, "latency", "commands"):
            if part in SIZES:
                backfill(rig, part, rounds, peers)
            else:
                {"latency": latency, "commands": commands}[part](rig)


if __name__ == "__main__":
    main()
