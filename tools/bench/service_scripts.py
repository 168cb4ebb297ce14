"""What the service is measured against: two processes that mget documents and bulk-update them.

    service_scripts.py URL INDEX COUNT BATCH VALUES

VALUES is a JSON file of ready-made values, which gives the server's own limit, or "textrank" or "rapid_textrank" for a
script on that library. It prints its seconds, and imports no other package, so that it runs in any environment.
"""

import gc
import json
import sys
import time
from collections.abc import Callable, Iterator
from http.client import HTTPConnection
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

PROCESSES = 2

Sources = list[dict[str, str]]
Values = Callable[[range, Sources], Iterator[bytes]]  # a batch's numbers and documents -> the bodies of their updates


def body(keywords: list[str], keyphrases: list[str], summary: str) -> bytes:
    return json.dumps({"doc": {"keywords": keywords, "keyphrases": keyphrases, "summary": summary}}).encode()


def ready_made(path: Path) -> Values:
    bodies = [body(**values) for values in json.loads(path.read_bytes())]
    return lambda numbers, _: (bodies[number] for number in numbers)


def on_textrank() -> Values:
    from textrank import Document, Extractor

    extractor = Extractor()
    extractor.warm_up()

    def values(_: range, sources: Sources) -> Iterator[bytes]:
        for result in extractor.extract_many(Document(**source) for source in sources):
            yield body(result.keywords, result.keyphrases, result.summary)

    return values


def on_rapid_textrank() -> Values:
    from rapid_textrank import extract_keywords

    def values(_: range, sources: Sources) -> Iterator[bytes]:
        for source in sources:
            phrases = [phrase.text for phrase in extract_keywords(source["text"], top_n=10)]
            words = list(dict.fromkeys(word for phrase in phrases for word in phrase.split()))[:10]
            yield body(words, phrases, source["text"][:450])  # the opening spares the script the work of a summary

    return values


def work(url: str, index: str, batches: list[range], values: Values) -> None:
    connection = HTTPConnection(urlsplit(url).netloc)

    def post(endpoint: str, data: bytes) -> Any:
        connection.request("POST", f"/{index}/{endpoint}", data, {"content-type": "application/json"})
        return json.load(connection.getresponse())

    action = b'{"update":{"_id":"%d","if_seq_no":%d,"if_primary_term":%d}}\n%s\n'
    for numbers in batches:
        documents = post("_mget", json.dumps({"ids": [str(number) for number in numbers]}).encode())["docs"]
        bodies = values(numbers, [found["_source"] for found in documents])
        updates = (
            action % (number, found["_seq_no"], found["_primary_term"], line)
            for number, found, line in zip(numbers, documents, bodies, strict=True)
        )
        if post("_bulk?filter_path=errors", b"".join(updates))["errors"]:
            raise SystemExit("an update failed")


def main(url: str, index: str, count: str, batch: str, source: str) -> None:
    libraries = {"textrank": on_textrank, "rapid_textrank": on_rapid_textrank}
    values = libraries[source]() if source in libraries else ready_made(Path(source))
    gc.freeze()  # as our workers do
    batches = [range(start, min(start + int(batch), int(count))) for start in range(0, int(count), int(batch))]
    started = time.perf_counter()
    fork = get_context("fork")
    processes = [fork.Process(target=work, args=(url, index, batches[n::PROCESSES], values)) for n in range(PROCESSES)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    if any(process.exitcode for process in processes):
        raise SystemExit(1)
    print(time.perf_counter() - started)


if __name__ == "__main__":
    main(*sys.argv[1:])
