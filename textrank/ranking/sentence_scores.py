"""Adds to each sentence's TextRank what else a reader notices."""

from enum import IntEnum, auto
from math import exp, log, sqrt

import numpy as np

from textrank.batch import Array, Grade, Line, Record, Role, Shape, Tag, Word
from textrank.jit import helper, kernel, u64
from textrank.ranking.weights import blend, log_count, rarity
from textrank.text.characters import Stroke


class Cue(IntEnum):
    """The features of a sentence. Its score is their weighted sum."""

    RANK = 0
    WORD_RANK = auto()
    BEST_WORD = auto()
    RECURRING = auto()
    INTRODUCES = auto()
    TITLE_WORDS = auto()
    POSITION = auto()
    POSITION_SHARE = auto()
    STARTS_BLOCK = auto()
    LENGTH = auto()
    OVERLONG = auto()
    CONTENT = auto()
    NAMES = auto()
    NUMBERS = auto()
    PRONOUNS = auto()
    MARKS = auto()
    SELF_REFERENCE = auto()
    LEANS_BACK = auto()
    QUOTED = auto()
    QUESTION = auto()
    BRACKETS = auto()
    COLON = auto()
    SPEECH = auto()


@kernel
def score_sentences(
    codes: Array, documents: Array, sentences: Array, tokens: Array, mentions: Array, terms: Array, fitted: Array
) -> None:
    """Replace each sentence's TextRank by its fitted score, relative to the best of its document."""
    weights, last_seen = np.empty(fitted.shape[1]), np.full(len(terms), -1, np.int32)
    for document in documents:
        blend(fitted, document, weights)
        position, best = 0, -1e300
        for index in range(document.first_sentence, document.end_sentence):
            sentence = sentences[index]
            if sentence.grade == Grade.NOTHING:
                sentence.score = -np.inf
                continue
            sentence.score = (
                weights[Cue.RANK.value] * log(sentence.score)
                + weights[Cue.POSITION.value] * log_count(position + 1)
                + weights[Cue.POSITION_SHARE.value] * position / (document.end_sentence - document.first_sentence)
                + weights[Cue.STARTS_BLOCK.value] * (sentence.flags & Line.STARTS_BLOCK != 0)
                + _weigh_terms(sentence, index, mentions, terms, last_seen, weights)
                + _weigh_form(sentence, codes, tokens, weights)
            )
            position += sentence.grade == Grade.PROSE
            best = max(best, sentence.score)
        for index in range(document.first_sentence, document.end_sentence):
            if sentences[index].grade == Grade.NOTHING:
                sentences[index].score = 0.0
            else:
                sentences[index].score = max(exp(sentences[index].score - best), 1e-300)


@helper
def _weigh_terms(sentence: Record, index: int, mentions: Array, terms: Array, last_seen: Array, w: Array) -> float:
    rank = best = recurring = introduces = 0.0
    distinct = in_title = 0
    for at in range(sentence.first_mention, sentence.end_mention):
        mention = mentions[u64(at)]
        if last_seen[mention.term] != index:
            term, is_new = terms[mention.term], last_seen[mention.term] < 0
            last_seen[mention.term] = index
            rank, best = rank + term.score * rarity(mention), max(best, term.score)
            recurring += log_count(term.count)
            introduces += log_count(term.count) * is_new
            distinct, in_title = distinct + 1, in_title + term.in_title
    length = sentence.end_token - sentence.first_token
    return (
        w[Cue.WORD_RANK.value] * log(0.1 + rank / length)
        + w[Cue.BEST_WORD.value] * log(0.5 + best)
        + w[Cue.RECURRING.value] * recurring / (distinct + 2)
        + w[Cue.INTRODUCES.value] * sqrt(introduces / length)
        + w[Cue.TITLE_WORDS.value] * log_count(1 + in_title)
        + w[Cue.CONTENT.value] * distinct / length
    )


@helper
def _weigh_form(sentence: Record, codes: Array, tokens: Array, w: Array) -> float:
    first, end = sentence.first_token, sentence.end_token
    names = numbers = pronouns = marks = strokes = flags = 0
    refers_to_itself = follows_own = False
    for at in range(first, end):
        token = tokens[u64(at)]
        names += token.tag == Tag.NAME
        numbers += token.shape == Shape.NUMBER
        pronouns += token.tag == Tag.PRONOUN
        marks += token.shape == Shape.MARK
        strokes, flags = strokes | 1 << token.stroke, flags | token.flags
        refers_to_itself |= follows_own & (token.flags & Word.FILLER != 0) & (token.role == Role.NOUN)  # "this paper"
        follows_own = token.flags & Word.OWN != 0
    length, lead = end - first, tokens[first]
    is_pronoun = lead.tag == Tag.PRONOUN and not lead.flags & Word.OWN
    leans_back = lead.tag == Tag.CONJUNCTION or lead.tag == Tag.ADVERB or lead.shape == Shape.LOWER or is_pronoun
    is_question = codes[tokens[end - 1].start] == ord("?") or codes[tokens[end - 1].start] == ord("？")
    return (
        w[Cue.LENGTH.value] * log_count(length)
        + w[Cue.OVERLONG.value] * max(0.0, log_count(length) - log(30))
        + (w[Cue.NAMES.value] * names + w[Cue.NUMBERS.value] * numbers) / length
        + (w[Cue.PRONOUNS.value] * pronouns + w[Cue.MARKS.value] * marks) / length
        + w[Cue.SELF_REFERENCE.value] * (refers_to_itself or lead.flags & Word.OWN != 0)
        + w[Cue.LEANS_BACK.value] * leans_back
        + w[Cue.QUOTED.value] * (lead.stroke == Stroke.QUOTE)
        + w[Cue.QUESTION.value] * is_question
        + w[Cue.BRACKETS.value] * (strokes >> Stroke.OPEN.value & 1)
        + w[Cue.COLON.value] * (strokes >> Stroke.COLON.value & 1)
        + w[Cue.SPEECH.value] * (flags & Word.SPEECH != 0)
    )
