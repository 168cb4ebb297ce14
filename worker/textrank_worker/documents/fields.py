"""Reads and addresses fields. The server takes {"a": {"b": 1}}, {"a.b": 1} and [{"a": ...}] as one field "a.b"."""

from typing import Any, NamedTuple

from textrank import Document
from textrank_worker.documents.hashing import digest

Source = dict[str, Any]


class Inputs(NamedTuple):
    """The names of the fields that are read."""

    text: tuple[str, ...]
    title: str | None = None
    language: str | None = None

    @property
    def names(self) -> list[str]:
        return [name for name in (*self.text, self.title, self.language) if name]

    def document(self, source: Source) -> Document:
        return Document(
            text=[text for name in self.text for text in texts_at(source, name)],
            title=" ".join(texts_at(source, self.title)),
            language=next(iter(texts_at(source, self.language)), None),
        )

    def digest(self, source: Source) -> str:
        fields = ["\x1e".join(texts_at(source, name)) for name in (*self.text, self.title, self.language)]
        return digest("\x1f".join(fields))


def values_at(source: Source, name: str) -> list[Any]:
    """Every value of a field, with arrays flattened and nulls left out."""
    found = _flatten(source[name]) if name in source else []
    if "." not in name:
        return found
    dot = name.find(".")
    while dot != -1:
        for child in _flatten(source.get(name[:dot])):
            if isinstance(child, dict):
                found += values_at(child, name[dot + 1 :])
        dot = name.find(".", dot + 1)
    return found


def texts_at(source: Source, name: str | None) -> list[str]:
    if name is None:
        return []
    value = source.get(name)
    if type(value) is str and "." not in name:
        return [value]
    return [str(value) for value in values_at(source, name) if not isinstance(value, dict | bool)]


def key_path(source: Source, name: str) -> tuple[str, ...] | None:
    """The keys under which a partial update replaces this field and nothing else.

    None if there are none: an update replaces a parent that is an array or a plain value, and reaches only one of
    two spellings.
    """
    if "." not in name:
        return (name,)
    parts = name.split(".")
    present: list[tuple[str, ...]] = [(name,)] if name in source else []
    possible = [tuple(parts)]
    for cut in range(1, len(parts)):
        head, tail = ".".join(parts[:cut]), ".".join(parts[cut:])
        parent = source.get(head)
        if parent is None:
            continue
        rest = key_path(parent, tail) if isinstance(parent, dict) else None
        if rest is None:
            return None
        (present if values_at(parent, tail) else possible).append((head, *rest))
    return None if len(present) > 1 else (present or possible)[-1]


def nest(values: dict[tuple[str, ...], Any]) -> Source:
    """Turns values by key path into real objects."""
    nested: Source = {}
    for path, value in values.items():
        parent = nested
        for key in path[:-1]:
            parent = parent.setdefault(key, {})
        parent[path[-1]] = value
    return nested


def _flatten(value: Any) -> list[Any]:
    if type(value) is not list:
        return [] if value is None else [value]
    if {*map(type, value)} == {str}:  # tags, nearly always
        return value.copy()
    flat = []
    for item in value:
        if type(item) is list:
            flat += _flatten(item)
        elif item is not None:
            flat.append(item)
    return flat
