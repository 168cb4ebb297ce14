"""Joins sentences that share words, and ranks them.

Pairs grow with the square of the sentences, so a long text is ranked in sections: sentences link only within one.
"""

from math import log, sqrt

import numpy as np

from textrank.batch import Array, Line, Record, record
from textrank.jit import helper, i64, kernel, u64
from textrank.ranking.pagerank import EDGE, VERTEX, pagerank
from textrank.ranking.weights import rarity

# The fitted score also sees the whole text through the word graph, so its sections can be short.
_FITTED_SECTION, _GRAPH_SECTION = 24, 500

# One use of a term by a sentence of the section. `earlier` is the use before it, or -1.
_USE = record(sentence="i4", earlier="i4")


@kernel
def rank_sentences(documents: Array, sentences: Array, mentions: Array, term_count: int, settings: Array) -> None:
    """Set each sentence's score. Edges are cosines for the fitted ranking, and the paper's overlap otherwise."""
    options = settings[0]
    longest = min(_FITTED_SECTION if options.fitted else _GRAPH_SECTION, len(sentences))
    vertices, edges = np.empty(longest, VERTEX), np.empty(longest * longest // 2 + 1, EDGE)
    sizes, shared = np.empty(longest), np.zeros(longest)
    uses, last_use = np.empty(len(mentions), _USE), np.full(term_count, -1, np.int32)
    use_count = 0
    for document in documents:
        first = i64(document.first_sentence)
        while first < document.end_sentence and sentences[first].flags & Line.TITLE:
            sentences[first].score = 1.0
            first += 1
        while first < document.end_sentence:
            left = document.end_sentence - first
            count = -(left // (-left // longest))  # sections of even length
            edge_count, section_uses = 0, use_count
            for row in range(count):
                sentence = sentences[first + row]
                use_count, sizes[row] = _share(
                    sentence, row, mentions, uses, section_uses, use_count, last_use, shared, options
                )
                for other in range(row):
                    # Two one-word sentences have a divisor of 0 in the paper's formula: they get that of two words.
                    divisor = sizes[row] * sizes[other] if options.fitted else sizes[row] + sizes[other]
                    edge = edges[edge_count]
                    edge.source, edge.target, edge.weight = other, row, shared[other] / (divisor if divisor else log(2))
                    edge_count += shared[other] > 0
                    shared[other] = 0.0
                vertices[row].bias = 1.0
            pagerank(vertices, count, edges, edge_count, False, options)
            for row in range(count):
                sentences[first + row].score = max(np.rint(vertices[row].score * 1e10), 1.0) / 1e10
            first += count


@helper
def _share(
    sentence: Record,
    row: int,
    mentions: Array,
    uses: Array,
    section_uses: int,
    use_count: int,
    last_use: Array,
    shared: Array,
    options: Record,
) -> tuple[int, float]:
    """Add to `shared` what a sentence has in common with each earlier one. Return the number of uses, and its size."""
    words, squares = sentence.end_mention - sentence.first_mention, 0.0
    for at in range(sentence.first_mention, sentence.end_mention):
        mention = mentions[u64(at)]
        use = last_use[mention.term]
        if use >= section_uses and uses[use].sentence == row:
            continue
        weight = rarity(mention) * rarity(mention) if options.fitted else 1.0
        squares += weight
        uses[use_count].sentence, uses[use_count].earlier = row, use
        last_use[mention.term] = use_count
        use_count += 1
        while use >= section_uses:
            shared[uses[use].sentence] += weight
            use = uses[use].earlier
    return use_count, sqrt(squares) if options.fitted else log(max(words, 1))
