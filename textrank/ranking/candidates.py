"""Finds what could be a tag, and gathers the places where each candidate stands."""

from enum import IntEnum

import numpy as np

from textrank.batch import Array, Record, Role, Shape, Tag, Word, record
from textrank.jit import helper, i64, kernel, u64
from textrank.ranking.tables import SLOT, clear_table, number_of
from textrank.text.characters import EMPTY_HASH, chain, table_size

# One place where a candidate stands. `next` is its next place, or -1.
PLACE = record(first="i4", end="i4", next="i4", candidate="i4")
CANDIDATE = record(first_place="i4", last_place="i4", count="i4")
_LONGEST_CHINESE = 14  # characters


class Source(IntEnum):
    NOUN_PHRASES = 0
    VERTICES = 1
    KEYWORD_RUNS = 2  # keywords that stand next to each other


@kernel
def find_candidates(
    documents: Array, sentences: Array, tokens: Array, mentions: Array, is_keyword: Array, settings: Array, source: int
) -> tuple[Array, Array]:
    """Return candidates and places. `is_keyword` is by term, and read only for KEYWORD_RUNS."""
    options = settings[0]
    room = len(tokens) * (options.longest_phrase if source == Source.NOUN_PHRASES else 1)
    candidates, places, keys = np.empty(room, CANDIDATE), np.empty(room, PLACE), np.empty(room, np.int64)
    table = np.empty(0, SLOT)
    count = place_count = 0
    for document in documents:
        first_place = place_count
        for index in range(document.first_sentence, document.end_sentence):
            sentence = sentences[index]
            if source == Source.NOUN_PHRASES and not options.only_terms:
                place_count = _add_noun_phrases(sentence, tokens, mentions, options, places, keys, place_count)
            elif source == Source.KEYWORD_RUNS and not options.only_terms:
                place_count = _add_runs(sentence, tokens, is_keyword, options, places, keys, place_count)
            else:
                for number in range(sentence.first_mention, sentence.end_mention):
                    at = i64(mentions[number].token)
                    if tokens[at].flags & Word.KEPT or not options.only_terms:
                        place_count = _add(places, keys, place_count, at, at + 1, tokens[at].key)

        if len(table) < table_size(place_count - first_place):
            table = np.empty(table_size(place_count - first_place), SLOT)
        document.first_candidate = count
        count = _gather(places, keys, first_place, place_count, table, candidates, count)
        document.end_candidate = count
    return candidates[:count], places[:place_count]


@helper
def _add(places: Array, keys: Array, count: int, first: int, end: int, key: int) -> int:
    places[count].first, places[count].end, places[count].next = first, end, -1
    keys[count] = key
    return count + 1


@helper
def _gather(places: Array, keys: Array, first: int, end: int, table: Array, candidates: Array, count: int) -> int:
    """Chain the places that share a key into candidates. Return the new number of candidates."""
    size = clear_table(table, end - first)
    for index in range(first, end):
        number = places[index].candidate = number_of(table, size, keys[index], count)
        candidate = candidates[number]
        if number == count:
            candidate.first_place, candidate.count = index, 0
            count += 1
        else:
            places[candidate.last_place].next = index
        candidate.last_place = index
        candidate.count += 1
    return count


@helper
def _add_runs(
    sentence: Record, tokens: Array, is_keyword: Array, options: Record, places: Array, keys: Array, count: int
) -> int:
    first, end = i64(sentence.first_token), i64(sentence.end_token)
    while first < end:
        stop, words, key = first, 0, EMPTY_HASH
        while stop < end and tokens[stop].term >= 0 and is_keyword[tokens[stop].term]:
            words += tokens[stop].words
            if stop > first and (words > options.longest_phrase or tokens[stop - 1].flags & Word.POSSESSIVE):
                break
            key, stop = chain(key, tokens[stop].key), stop + 1
        if stop > first:
            count = _add(places, keys, count, first, stop, key)
        first = max(stop, first + 1)
    return count


@helper
def _add_noun_phrases(
    sentence: Record, tokens: Array, mentions: Array, options: Record, places: Array, keys: Array, count: int
) -> int:
    """Add every stretch of a sentence that is a noun phrase by itself, inside a longer one or not."""
    first, end = i64(sentence.first_token), i64(sentence.end_token)
    for number in range(sentence.first_mention, sentence.end_mention):
        start = i64(mentions[u64(number)].token)
        token = tokens[u64(start)]
        if token.role == Role.NOUN or options.lone_tags >> token.tag & 1:
            count = _add(places, keys, count, start, start + 1, token.key)
        if token.role < Role.MODIFIER:
            continue
        if options.adjectives_follow and token.role == Role.MODIFIER and start > first and tokens[start - 1].term >= 0:
            continue  # this adjective belongs to the noun before it
        key, words, links = chain(EMPTY_HASH, token.key), i64(token.words), 0
        has_noun = token.role == Role.NOUN  # since the start, or since the last link
        for at in range(start + 1, end):
            before, token = tokens[at - 1], tokens[at]
            words += token.words
            if not token.flags & Word.JOINED or words > options.longest_phrase:
                break
            if token.role == Role.LINK:
                opens = before.role != Role.LINK
                links += opens
                if (opens and not (has_noun and token.tag != Tag.DETERMINER)) or links > 1 + options.adjectives_follow:
                    break
                has_noun = False
            elif token.role == Role.NUMBER and (links or at > start + 2):
                break
            if options.segmented and token.end - tokens[start].start > _LONGEST_CHINESE and token.shape == Shape.HAN:
                break
            key = chain(key, token.key)
            has_noun |= token.role == Role.NOUN
            if token.role == Role.MODIFIER:
                can_end = has_noun and options.adjectives_follow
            else:
                can_end = token.role == Role.NOUN or (token.role == Role.NUMBER and before.shape != Shape.LOWER)
            if can_end:
                count = _add(places, keys, count, start, at + 1, key)
    return count
