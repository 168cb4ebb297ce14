"""Picks the best whole sentences that fit, without saying anything twice."""

import numpy as np

from textrank.batch import Array, Grade, Record, Shape, Word
from textrank.jit import helper, i64, kernel, u64
from textrank.ranking.labels import PICK
from textrank.ranking.tables import RANKED, SLOT, clear_table, how_many, make_heap, number_of, pop, sink
from textrank.text.characters import EMPTY_HASH, chain, table_size

_ECHO_COST = 0.6  # of its score, for a sentence whose terms are all in the summary already


@kernel
def pick_sentences(
    documents: Array,
    sentences: Array,
    tokens: Array,
    mentions: Array,
    term_count: int,
    settings: Array,
    count: int,
    share: float,
) -> tuple[Array, Array]:
    """Return the picks, whose `first` and `end` are characters, and how many each document has.

    A pick's `length` is one more than that range when the sentence was cut, and needs an ellipsis.
    """
    options = settings[0]
    picks, counts = np.empty(len(sentences), PICK), np.zeros(len(documents), np.int64)
    heap, table = np.empty(len(sentences), RANKED), np.empty(0, SLOT)
    is_used, is_picked = np.zeros(term_count, np.bool_), np.zeros(len(sentences), np.bool_)
    picked = 0
    for number, document in enumerate(documents):
        first, end, available = document.first_sentence, document.end_sentence, 0
        for index in range(first, end):
            available += sentences[index].grade != Grade.NOTHING
        wanted = how_many(count, share, available)
        if not wanted:
            continue
        if len(table) < table_size(wanted):
            table = np.empty(table_size(wanted), SLOT)

        too_long = -1
        for grade in range(Grade.NOTHING.value):
            if too_long >= 0 and grade >= Grade.LABEL:  # the start of a real sentence says more than a heading
                break
            size = 0
            for index in range(first, end):
                heap[size].score, heap[size].tie, heap[size].item = sentences[index].score, index, index
                size += sentences[index].grade == grade
            make_heap(heap, size)
            if size and too_long < 0:
                too_long = heap[0].item
            counts[number] = _fill(heap, size, wanted, sentences, tokens, mentions, table, is_used, is_picked, options)
            if counts[number]:
                break

        for index in range(first, end):
            if is_picked[index] or (index == too_long and not counts[number]):
                pick, sentence = picks[picked], sentences[index]
                pick.first, pick.end = sentence_span(sentence, tokens)
                pick.score, pick.item, pick.length = sentence.score, index, pick.end - pick.first
                if not is_picked[index]:
                    pick.end = _cut(sentence, tokens, pick.first + options.summary_characters - 1)
                    pick.length, counts[number] = pick.end - pick.first + 1, 1
                picked += 1
    return picks[:picked], counts


@helper
def sentence_span(sentence: Record, tokens: Array) -> tuple[int, int]:
    last = tokens[sentence.end_token - 1]
    return i64(tokens[sentence.first_token].start), last.end + 2 * (last.flags & Word.POSSESSIVE != 0)


@helper
def _fill(
    heap: Array,
    size: int,
    wanted: int,
    sentences: Array,
    tokens: Array,
    mentions: Array,
    table: Array,
    is_used: Array,
    is_picked: Array,
    options: Record,
) -> int:
    room, count, table_slots = options.summary_characters, 0, clear_table(table, wanted)
    while size and count < wanted:
        index = heap[0].item
        sentence = sentences[index]
        start, end = sentence_span(sentence, tokens)
        if end - start > room:
            size = pop(heap, size)
            continue
        used, terms = 0, sentence.end_mention - sentence.first_mention
        for at in range(sentence.first_mention, sentence.end_mention):
            used += is_used[mentions[u64(at)].term]
        score = sentence.score * (1 - _ECHO_COST * used / terms) if options.fitted and used else sentence.score
        if score < heap[0].score:
            sink(heap, size, 0, score, index, index)
            continue
        size = pop(heap, size)
        if number_of(table, table_slots, _wording(sentence, tokens), count) == count:
            is_picked[index], room, count = True, room - (end - start) - 1, count + 1
            for at in range(sentence.first_mention, sentence.end_mention):
                is_used[mentions[u64(at)].term] = True
    return count


@helper
def _wording(sentence: Record, tokens: Array) -> int:
    """A hash that sentences with the same words share."""
    wording = EMPTY_HASH
    for at in range(sentence.first_token, sentence.end_token):
        token = tokens[u64(at)]
        wording = wording if token.shape == Shape.MARK else chain(wording, token.word)
    return wording


@helper
def _cut(sentence: Record, tokens: Array, limit: int) -> int:
    """The end of the last word that fits, or the limit itself if not even one does."""
    end = limit
    for at in range(sentence.first_token, sentence.end_token):
        if tokens[at].end > limit:
            break
        if tokens[at].shape != Shape.MARK:
            end = tokens[at].end
    return end
