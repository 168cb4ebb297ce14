"""The one PageRank, for words and sentences alike."""

from textrank.batch import Array, Record, record
from textrank.jit import helper

EDGE = record(source="u4", target="u4", weight="f8")
VERTEX = record(score="f8", bias="f8", out_weight="f8", gives="f8", receives="f8")


@helper
def pagerank(vertices: Array, count: int, edges: Array, edge_count: int, directed: bool, walk: Record) -> None:
    """Set the `score` of the first `count` vertices, given their `bias`, whose mean is 1.

    score(i) = (1 - d) * bias(i) + d * sum over j linking to i of  weight(j, i) / out_weight(j) * score(j)

    An edge that is listed twice has the sum of its weights.
    """
    for index in range(count):
        vertices[index].score = 1 / count if walk.start_uniform else 1.0
        vertices[index].out_weight = 0.0
    for index in range(edge_count):
        edge = edges[index]
        vertices[edge.source].out_weight += edge.weight
        if not directed:
            vertices[edge.target].out_weight += edge.weight

    for index in range(count):
        _start_step(vertices[index])

    for _ in range(walk.max_iterations):
        for index in range(edge_count):
            edge = edges[index]
            source, target, weight = vertices[edge.source], vertices[edge.target], edge.weight
            target.receives += weight * source.gives
            if not directed:
                source.receives += weight * target.gives
        change = 0.0
        for index in range(count):
            vertex = vertices[index]
            score = (1 - walk.damping) * vertex.bias + walk.damping * vertex.receives
            change = max(change, abs(score - vertex.score))
            vertex.score = score
            _start_step(vertex)
        if change < walk.tolerance:
            break


@helper
def _start_step(vertex: Record) -> None:
    vertex.gives, vertex.receives = vertex.score / max(vertex.out_weight, 1e-300), 0.0
