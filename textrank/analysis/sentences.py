"""Groups tokens into sentences, and notes where capitals tell nothing about a word."""

import numpy as np

from textrank.batch import SENTENCE, Array, Line, Record, Shape, Tag, Word
from textrank.jit import helper, i64, kernel, u64
from textrank.text.characters import ASIDE, DOT, NEWLINE, SPACE, Kind, Stroke, kind_of


@kernel
def split_sentences(codes: Array, documents: Array, tokens: Array, ordinals: bool, capital_nouns: bool) -> Array:
    sentences = np.empty(len(tokens), SENTENCE)
    count = 0
    for document in documents:
        document.first_sentence = count
        first, end, aside = i64(document.first_token), i64(document.end_token), 0
        while first < end:
            start = tokens[first].start
            flags = Line.TITLE.value if start < document.body else 0
            if start == document.start or codes[start - 1] == NEWLINE:
                flags |= Line.STARTS_BLOCK
                aside = 0
            while first < end and codes[tokens[first].start] == ASIDE:
                first, aside = first + 1, Line.ASIDE.value
            if first == end:
                break
            stop, finished = _find_end(codes, tokens, first, end, ordinals)
            sentence = sentences[count]
            sentence.first_token, sentence.end_token = first, stop
            sentence.flags = flags | aside | finished * Line.FINISHED
            judge_capitals(tokens, first, stop, capital_nouns)
            if flags & Line.TITLE:
                for index in range(first, stop):
                    tokens[index].flags |= Word.TITLE
            first, count = stop, count + 1
        document.end_sentence = count
    return sentences[:count]


@helper
def _find_end(codes: Array, tokens: Array, first: int, end: int, ordinals: bool) -> tuple[int, bool]:
    """The end of the sentence that starts at `first`, and whether punctuation ends it."""
    at = first
    while True:
        token = tokens[u64(at)]
        after = at + 1
        if Stroke.DOT <= token.stroke <= Stroke.FULL_STOP:
            while after < end and _trails(codes, tokens, after, end):
                after += 1
            after = _skip_footnotes(codes, tokens, at, after, end)
            if _ends_block(codes, tokens, after, end) or _is_boundary(codes, tokens, first, at, after, ordinals):
                return after, True
        elif _ends_block(codes, tokens, after, end):
            return after, token.stroke == Stroke.EMOJI
        at = after


@helper
def _skip_footnotes(codes: Array, tokens: Array, mark: int, after: int, end: int) -> int:
    """Step over the "[12]" or "3" that clings to a full stop."""
    while after + 2 < end and codes[tokens[after].start] == ord("[") and tokens[after].start == tokens[after - 1].end:
        if tokens[after + 1].shape != Shape.NUMBER or tokens[after + 2].stroke != Stroke.CLOSE:
            break
        after += 3
    if after + 1 < end and mark > 0 and tokens[after].shape == Shape.NUMBER:
        clings = tokens[mark - 1].end == tokens[mark].start and tokens[after].start == tokens[mark].end
        clings &= tokens[after].end - tokens[after].start <= 2
        is_word = tokens[mark - 1].shape == Shape.LOWER and tokens[mark - 1].end - tokens[mark - 1].start > 3
        after += clings and is_word and tokens[after + 1].shape == Shape.CAPITAL
    return after


@helper
def _ends_block(codes: Array, tokens: Array, after: int, end: int) -> bool:
    return after == end or codes[tokens[after].start - 1] == NEWLINE or codes[tokens[after].start] == ASIDE


@helper
def _trails(codes: Array, tokens: Array, at: int, end: int) -> bool:
    """Whether a token after a full stop still belongs to its sentence, as a closing quotation mark does."""
    token = tokens[at]
    if token.shape != Shape.MARK or _ends_block(codes, tokens, at, end):
        return False
    code, touches = codes[token.start], tokens[at - 1].end == token.start
    if token.stroke == Stroke.QUOTE:
        follows_han = tokens[at - 1].stroke == Stroke.FULL_STOP
        if follows_han and (code == ord("“") or code == ord("‘")):
            return False
        return touches or (code == ord("»") and kind_of(codes[token.end]) >= Kind.MARK)  # French spaces its quotes
    return token.stroke in (Stroke.CLOSE.value, Stroke.EMOJI.value) or Stroke.DOT <= token.stroke <= Stroke.FULL_STOP


@helper
def _is_boundary(codes: Array, tokens: Array, first: int, at: int, after: int, ordinals: bool) -> bool:
    """Whether the mark at `at` ends a sentence, given the token `after` it and its trailing marks."""
    mark, following = tokens[at], tokens[after]
    if following.stroke == Stroke.COMMA or following.stroke == Stroke.COLON:
        return False
    if at == first and mark.shape == Shape.MARK:
        return False
    previous = tokens[at - 1] if mark.shape == Shape.MARK else mark  # "U.S." is its own dot
    if mark.stroke == Stroke.FULL_STOP or previous.shape == Shape.HAN:
        return codes[mark.start] != ord("…")
    if following.shape == Shape.HAN:
        return not (previous.shape == Shape.NUMBER and at == first + 1)
    if following.shape == Shape.MARK and after + 1 < len(tokens) and codes[following.end] != NEWLINE:
        word = tokens[after + 1]  # look past an opening quotation mark or a dash
    else:
        word = following
    starts_small = word.shape == Shape.LOWER and not _is_caseless(codes[word.start])
    spaced = following.start > tokens[after - 1].end

    if mark.stroke == Stroke.DOT and previous.end >= mark.start and after == at + 1:
        is_lead = previous.shape == Shape.NUMBER or previous.flags & Word.CAPTION_LEAD != 0  # "1.", "By."
        is_label = at == first + 2 and previous.shape == Shape.NUMBER and tokens[first].flags & Word.CAPTION_LEAD != 0
        if previous.flags & Word.HONORIFIC or (is_lead and at == first + 1) or is_label:
            return False
        is_ordinal = ordinals and previous.shape == Shape.NUMBER and previous.end - previous.start <= 2
        if is_ordinal or mark.shape != Shape.MARK or _is_abbreviation(previous):
            is_plain = mark.shape == Shape.MARK and not ordinals  # in German, every noun has a capital
            follows_small = at > first + 1 and tokens[at - 2].shape == Shape.LOWER
            is_initial = previous.end - previous.start < 3 and not follows_small
            goes_on_small = codes[following.end] == SPACE and kind_of(codes[following.end + 1]) == Kind.LOWER
            return _has_needless_capital(codes, word, is_plain and not is_initial and goes_on_small)
    if starts_small:  # an end only in text that is all written in lower case
        return spaced and tokens[first].shape == Shape.LOWER and after == at + 1 and mark.end - mark.start == 1
    if not spaced:
        return following.shape == Shape.CAPITAL or (following.shape == Shape.UPPER and following.zipf >= 40)
    # An unknown abbreviation gives itself away by the number after it: "Abb. 4".
    return not (
        following.shape == Shape.NUMBER and previous.shape == Shape.CAPITAL and previous.end - previous.start < 4
    )


@helper
def _has_needless_capital(codes: Array, word: Record, trust_nouns: bool) -> bool:
    """The dot of an abbreviation may end the sentence too. Only a capital on a word that is no name shows it."""
    if word.shape != Shape.CAPITAL or not word.habit or (word.end - word.start == 1 and codes[word.end] == DOT):
        return False
    likeliest, second, doubt = word.habit & 15, word.habit >> 4 & 15, word.habit >> 8 & 7
    if likeliest >= Tag.AUXILIARY:
        return likeliest != Tag.NUMBER
    return trust_nouns and word.zipf >= 30 and likeliest != Tag.NAME and not (second == Tag.NAME and doubt > 3)


@helper
def _is_abbreviation(token: Record) -> bool:
    return token.flags & Word.ABBREVIATION != 0 or (token.end - token.start == 1 and token.shape < Shape.HAN)


@helper
def _is_caseless(code: int) -> bool:
    """Whether a letter is of a script without capitals, from Hebrew on."""
    return code >= 0x590 and not 0x1E00 <= code < 0x2000


@helper
def judge_capitals(tokens: Array, first: int, end: int, capital_nouns: bool) -> None:
    """Mark as UNTOLD the capitals at the start of a sentence, and all those of a headline or of shouting."""
    lowers = small_words = capitals = uppers = 0
    for index in range(first, end):
        token = tokens[u64(index)]
        lowers += (token.shape == Shape.LOWER) | (token.shape == Shape.HAN)
        small_words += (token.shape == Shape.LOWER) & (token.flags & Word.STOP != 0)
        capitals += token.shape == Shape.CAPITAL
        uppers += token.shape == Shape.UPPER
    is_shouted = lowers == 0 and uppers >= 2 and uppers > capitals
    is_headline = lowers == small_words and capitals >= 2 and not capital_nouns
    if is_headline:  # "Jobs was in Paris." is no headline
        is_headline = tokens[end - 1].stroke != Stroke.DOT or capitals >= 5
    starts = True
    for index in range(first, end):
        token = tokens[u64(index)]
        if (token.shape == Shape.CAPITAL) & (starts | is_headline | is_shouted):
            token.shape = Shape.UNTOLD
        if token.shape == Shape.UPPER and token.entry and (is_shouted or _is_plain_word(tokens, index, first, end)):
            token.shape = Shape.UNTOLD
        starts = (token.shape == Shape.MARK) & (starts | (token.stroke == Stroke.COLON))


@helper
def _is_plain_word(tokens: Array, at: int, first: int, end: int) -> bool:
    """Too long and too common to be an acronym, so its capitals are only for emphasis. In a run, less will do."""
    token, before, after = tokens[at], tokens[max(at - 1, first)], tokens[min(at + 1, end - 1)]
    in_run = (at > first and before.shape == Shape.UNTOLD) + (at + 1 < end and after.shape == Shape.UPPER)
    is_everyday = token.zipf >= 45 and token.habit & 15 != Tag.NAME and token.end - token.start > 3
    return (token.end - token.start > 5 and token.zipf >= 35) or (in_run > 0 and is_everyday)
