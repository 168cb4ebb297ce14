"""The flat arrays that carry a batch of documents through the engine.

Each is an array of records, and a record points at a range of the next finer array: a document at its sentences,
tokens and terms, a sentence at its tokens and mentions, a token at its characters. Ranges include `first` and exclude
`end`.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Record = Any  # one element of a record array, inside a kernel


def record(**fields: str) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


class Tag(IntEnum):
    """Parts of speech. The tagger's weights are laid out in this order."""

    NOUN = 0
    NAME = 1
    ADJECTIVE = 2
    VERB = 3
    GERUND = 4  # in Chinese, a verb that can also stand as a noun
    PARTICIPLE = 5
    AUXILIARY = 6
    ADVERB = 7
    PREPOSITION = 8
    DETERMINER = 9
    PRONOUN = 10
    CONJUNCTION = 11
    SUBORDINATOR = 12
    NUMBER = 13
    PUNCTUATION = 14
    OTHER = 15


class Shape(IntEnum):
    """How a token is written. Everything before NUMBER is a word."""

    LOWER = 0
    CAPITAL = 1
    UNTOLD = 2  # its capitals say nothing: it starts a sentence, or stands in a headline
    UPPER = 3
    MIXED = 4  # iPhone, COVID-19, C++
    HAN = 5
    NUMBER = 6
    ADDRESS = 7  # a URL, an e-mail address, or a string too long to be a word
    MARK = 8  # punctuation and symbols


class Word(IntEnum):
    """Bits of `token.flags`. The word lists that set them are described in tools/models/languages/README.md."""

    STOP = 1 << 0
    ABBREVIATION = 1 << 1
    HONORIFIC = 1 << 2
    ELISION = 1 << 3
    LINK = 1 << 4
    DATE = 1 << 5
    CAPITAL_DATE = 1 << 6
    FILLER = 1 << 7
    VAGUE = 1 << 8
    EMPTY_MODIFIER = 1 << 9
    WEAK_MODIFIER = 1 << 10
    NAME = 1 << 11  # may be a name, so only a lower-case use shows that it has a singular
    CONCEPT = 1 << 12
    EPONYM = 1 << 13
    CAPTION_LEAD = 1 << 14
    CAPTION_NOTE = 1 << 15
    COMPLEMENT = 1 << 16  # may follow a noun directly, as a Russian genitive does
    ACTIVITY = 1 << 17  # an -ing form that is also a noun
    CERTAIN = 1 << 18  # always has the same part of speech
    SPEECH = 1 << 19
    OWN = 1 << 20
    MODIFIES = 1 << 21  # an adjective before a capital, even if it has one itself
    # From the text
    HYPHENATED = 1 << 22
    POSSESSIVE = 1 << 23  # followed by 's, which is not part of the token
    TITLE = 1 << 24
    AGREES = 1 << 25  # its lemma has a form for each gender
    JOINED = 1 << 26  # can be in one noun phrase with the token before it
    # From the user's vocabulary
    KEPT = 1 << 27
    NEVER_ALONE = 1 << 28
    BARRED = 1 << 29


class Role(IntEnum):
    """What a token may be in a noun phrase."""

    NONE = 0
    LINK = 1
    NUMBER = 2
    MODIFIER = 3
    NOUN = 4


class Line(IntEnum):
    """Bits of `sentence.flags`."""

    TITLE = 1
    STARTS_BLOCK = 2
    ASIDE = 4  # the markup calls it a heading, a caption or a table cell
    FINISHED = 8  # ends in a full stop or its like


class Grade(IntEnum):
    """A sentence's fitness for a summary, which takes its sentences from the best grade that the text has."""

    PROSE = 0
    FRAGMENT = 1  # very short, or without a verb or a full stop
    LABEL = 2  # a heading or a caption
    NOTICE = 3  # a byline, a credit or the like, which gives no tags either
    NOTHING = 4  # the title, or only function words and marks


DOCUMENT = record(
    start="i4",
    body="i4",  # where the title ends
    end="i4",
    first_token="i4",
    end_token="i4",
    first_sentence="i4",
    end_sentence="i4",
    first_term="i4",
    end_term="i4",
    first_candidate="i4",
    end_candidate="i4",
)

SENTENCE = record(
    first_token="i4", end_token="i4", first_mention="i4", end_mention="i4", flags="i4", grade="i4", score="f8"
)

TOKEN = record(
    word="i8",  # hash of the folded spelling
    key="i8",  # hash shared by the forms of one word
    start="i4",
    end="i4",
    flags="i4",
    entry="i4",  # row in the lexicon; 0 for an unknown word
    lemma="i4",  # the edit that gives the dictionary form, or UNKNOWN_FORM
    term="i4",  # row in the batch's terms, or -1 if it is no vertex
    ending="u4",  # low bytes of the last four letters, for the tagger
    habit="u2",  # the parts of speech that the word tends to have; see `tagger.habit_code`
    shape="u1",
    tag="u1",
    role="u1",
    zipf="u1",  # ten times log10 of the uses in a billion words
    gender="u1",
    words="u1",  # more than one for a term of the user's
    stroke="u1",  # for a mark, what it does in a sentence; see `characters.Stroke`
)

# A distinct word of one document: a vertex of its graph.
TERM = record(score="f8", count="i4", nouns="i4", in_title="i4")

# A token that is a vertex. `position` counts the document's words before it. Steps that want only these tokens go
# through them, which spares the processor a guess at every token.
MENTION = record(token="u4", term="u4", position="i4", zipf="i4")


@dataclass(slots=True)
class Batch:
    """What an analyzer makes of some documents in one language."""

    codes: Array  # the clean text, as code points, with Chinese simplified
    shown: Array  # the same as it was written
    documents: Array
    sentences: Array
    tokens: Array
    edits: Array  # what `token.lemma` points into; see `analysis/edits.py`
    mentions: Array = field(init=False)  # found with the terms
