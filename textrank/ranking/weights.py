"""The fitted weights, which tools/fit_weights.py writes. Each feature has one for short texts and one for long."""

import json
from enum import IntEnum
from functools import cache
from math import log

import numpy as np

from textrank.batch import Array, Record
from textrank.jit import helper, i64
from textrank.languages import MODELS

WEIGHTS_FILE = MODELS / "weights.json"
_SHORT, _LONG = 150, 6000  # tokens
_LOGS = np.log(np.arange(16_384).clip(1))


@cache
def load_weights(part: str, group: str, features: type[IntEnum]) -> Array:
    groups = json.loads(WEIGHTS_FILE.read_bytes())[part]
    weights = groups.get(group, groups["en"])  # summaries have gold data in English and Chinese only
    return np.array([weights.get(feature.name.lower(), [0, 0]) for feature in features], np.float64).T.copy()


@helper
def blend(fitted: Array, document: Record, weights: Array) -> None:
    """Write the weights for a document of this length."""
    tokens = min(max(document.end_token - document.first_token, _SHORT), _LONG)
    longness = log(tokens / _SHORT) / log(_LONG / _SHORT)
    for feature in range(len(weights)):
        weights[feature] = (1 - longness) * fitted[0, feature] + longness * fitted[1, feature]


@helper
def log_count(count: int) -> float:
    return _LOGS[np.uint64(count)] if count < len(_LOGS) else log(count)


@helper
def rarity(word: Record) -> float:
    """A token's or a mention's weight in a phrase or a sentence: high if the language seldom uses the word."""
    return (80 - min(max(i64(word.zipf), 25), 70)) / 40
