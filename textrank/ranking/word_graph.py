"""Joins words that stand near each other, and ranks them."""

import numpy as np

from textrank.batch import Array, Record
from textrank.jit import helper, i64, kernel, u64
from textrank.ranking.pagerank import EDGE, VERTEX, pagerank
from textrank.ranking.settings import Direction
from textrank.ranking.tables import SLOT, clear_table, most_tokens, number_of
from textrank.text.characters import EMPTY_HASH, mix, table_size


@kernel
def rank_terms(documents: Array, sentences: Array, mentions: Array, terms: Array, settings: Array) -> Array:
    """Set each term's score. Return the edges of the last document."""
    options = settings[0]
    most = most_tokens(documents)
    vertices, edges = np.empty(most, VERTEX), np.empty(most * (options.window - 1), EDGE)
    table, edge_count = np.empty(0, SLOT), 0
    for document in documents:
        count = i64(document.end_term - document.first_term)
        edge_count = _link(document, sentences, mentions, options, vertices, edges)
        if not options.weighted:
            if len(table) < table_size(min(edge_count, count * count)):
                table = np.empty(table_size(min(edge_count, count * count)), SLOT)
            edge_count = _drop_repeats(edges, edge_count, count, options.direction != Direction.UNDIRECTED, table)
        pagerank(vertices, count, edges, edge_count, options.direction != Direction.UNDIRECTED, options)
        for index in range(count):
            # Rounded, so that vertices in equal positions tie however their sums were ordered.
            terms[document.first_term + index].score = max(np.rint(vertices[index].score * 1e10), 1.0) / 1e10
    return edges[:edge_count]


@helper
def _link(document: Record, sentences: Array, mentions: Array, options: Record, vertices: Array, edges: Array) -> int:
    """Write an edge for each two vertices inside one window, and each vertex's bias. Return the number of edges."""
    count, first_term = document.end_term - document.first_term, document.first_term
    for index in range(count):
        vertices[index].bias = 0.0
    edge_count, total_bias = 0, 0.0
    first = oldest = i64(sentences[document.first_sentence].first_mention) if count else 0
    for index in range(document.first_sentence, document.end_sentence):
        sentence = sentences[index]
        oldest = oldest if options.cross_sentences else i64(sentence.first_mention)
        for at in range(sentence.first_mention, sentence.end_mention):
            vertex, position = mentions[u64(at)].term - first_term, mentions[u64(at)].position
            # Every pair that could be in the window is written, and counts only if it is: that takes no branch.
            for earlier in range(max(oldest, at - options.window + 1), at):
                other, edge = mentions[u64(earlier)].term - first_term, edges[u64(edge_count)]
                is_near = options.over_filtered | (position - mentions[u64(earlier)].position < options.window)
                edge.source, edge.target = (
                    (vertex, other) if options.direction == Direction.BACKWARD else (other, vertex)
                )
                edge.weight = 1.0
                edge_count += is_near & (other != vertex)
            bias = 1 / ((at - first if options.over_filtered else position) + 4)
            vertices[u64(vertex)].bias += bias
            total_bias += bias
    for index in range(count):
        vertices[index].bias = vertices[index].bias * (count / total_bias) if options.position_bias else 1.0
    return edge_count


@helper
def _drop_repeats(edges: Array, edge_count: int, vertices: int, directed: bool, table: Array) -> int:
    size, kept = clear_table(table, min(edge_count, vertices * vertices)), 0
    for index in range(edge_count):
        source, target = i64(edges[index].source), i64(edges[index].target)
        pair = source << 28 | target if directed or source < target else target << 28 | source
        if number_of(table, size, mix(EMPTY_HASH, pair), kept) == kept:
            edges[kept].source, edges[kept].target = source, target
            kept += 1
    return kept
