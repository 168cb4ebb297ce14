"""TextRank over words that the caller has cut and filtered."""

from collections.abc import Sequence
from typing import Any

from textrank.languages import FALLBACK
from textrank.options import Options
from textrank.result import WordGraph


def rank_words(words: Sequence[str] | Sequence[Sequence[str]], preset: str = "paper", **options: Any) -> WordGraph:
    """Every distinct string is a vertex, just as it is. `words` is one list, or a list for each sentence.

    Of the options, those of the graph and the walk apply.
    """
    import numpy as np  # here, so that `import textrank` stays quick

    from textrank.batch import DOCUMENT, MENTION, SENTENCE, TERM
    from textrank.ranking.settings import settings_of
    from textrank.ranking.word_graph import rank_terms

    checked, given = Options.of_preset(preset, **options), _sentences(words)
    numbers: dict[str, int] = {}
    bounds = np.cumsum([0, *map(len, given)])
    documents, sentences = np.zeros(1, DOCUMENT), np.zeros(len(given), SENTENCE)
    mentions = np.zeros(bounds[-1], MENTION)
    mentions["position"] = range(len(mentions))
    mentions["term"] = [numbers.setdefault(word, len(numbers)) for sentence in given for word in sentence]
    sentences["first_mention"], sentences["end_mention"] = bounds[:-1], bounds[1:]
    documents["end_sentence"], documents["end_token"], documents["end_term"] = len(given), len(mentions), len(numbers)
    terms = np.zeros(len(numbers), TERM)
    edges = rank_terms(documents, sentences, mentions, terms, settings_of(checked, FALLBACK))

    vertices = list(numbers)
    neighbours: dict[str, dict[str, float]] = {word: {} for word in vertices}
    for source, target, weight in edges.tolist():
        for start, end in ((source, target), (target, source))[: 1 + (checked.direction == "undirected")]:
            reached = neighbours[vertices[start]]
            reached[vertices[end]] = reached.get(vertices[end], 0) + weight
    scored = list(zip(vertices, terms["score"].tolist(), strict=True))
    if checked.ties == "word":
        scored.sort(reverse=True)
    return WordGraph(dict(sorted(scored, key=lambda pair: -pair[1])), neighbours)


def _sentences(words: Sequence[str] | Sequence[Sequence[str]]) -> list[list[str]]:
    parts: list[Any] = list(words)
    sentences = [parts] if all(isinstance(part, str) for part in parts) else parts
    if isinstance(words, str) or not all(
        isinstance(sentence, list | tuple) and all(isinstance(word, str) for word in sentence) for sentence in sentences
    ):
        raise TypeError("expected a list of words, or a list of such lists")
    return sentences
