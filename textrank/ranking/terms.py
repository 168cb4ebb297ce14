"""Decides which tokens are vertices of the word graph, and what each may be in a noun phrase."""

import numpy as np

from textrank.analysis.edits import SAME_FORM
from textrank.batch import MENTION, TERM, Array, Grade, Record, Role, Shape, Tag, Word
from textrank.jit import helper, i64, kernel, u64
from textrank.ranking.tables import SLOT, clear_table, most_tokens, number_of
from textrank.text.characters import DOT, Kind, Stroke, kind_of, table_size

_NEVER_IN_A_TAG = Word.HONORIFIC | Word.DATE | Word.ELISION


@kernel
def find_terms(
    codes: Array, documents: Array, sentences: Array, tokens: Array, settings: Array, every_word: bool
) -> tuple[Array, Array]:
    """Return each document's distinct vertices, or with `every_word` all its distinct words, and their mentions."""
    options = settings[0]
    terms, mentions = np.empty(len(tokens), TERM), np.empty(len(tokens), MENTION)
    table = np.empty(table_size(most_tokens(documents)), SLOT)
    count = found = 0
    for document in documents:
        first_mention, position = found, 0
        for sentence in sentences[document.first_sentence : document.end_sentence]:
            first, end = i64(sentence.first_token), i64(sentence.end_token)
            is_notice, sentence.first_mention = sentence.grade == Grade.NOTICE, found
            for at in range(first, end):
                token = tokens[u64(at)]
                token.role = Role.NONE.value if is_notice else _role(codes, tokens, at, first, end, options)
                is_vertex = token.shape != Shape.MARK if every_word else _is_vertex(token, options)
                mention = mentions[u64(found)]
                token.term, mention.token, mention.position = -1, at, position
                found, position = found + is_vertex, position + (is_vertex | (token.shape != Shape.MARK))
                if not is_vertex and token.role >= Role.MODIFIER:
                    token.role = Role.NONE
                elif options.fitted and token.role >= Role.MODIFIER and token.tag > Tag.ADJECTIVE:
                    token.lemma = SAME_FORM  # "machine learning" is not about "learn"
                before = tokens[u64(max(at - 1, first))]
                if (at > first) & (token.role > 0) & (before.role > 0) and _may_follow(before, token, options):
                    token.flags |= Word.JOINED
            sentence.end_mention = found

        document.first_term = count
        size = clear_table(table, found - first_mention)
        for mention in mentions[first_mention:found]:
            token = tokens[mention.token]
            mention.term = token.term = number_of(table, size, token.key, count)
            mention.zipf = token.zipf
            term = terms[u64(token.term)]
            if token.term == count:
                term.count, term.nouns, term.in_title = 0, 0, token.flags & Word.TITLE != 0
                count += 1
            term.count += 1
            term.nouns += token.role == Role.NOUN
        document.end_term = count
    return terms[:count], mentions[:found]


@helper
def _is_vertex(token: Record, options: Record) -> bool:
    if token.flags & (Word.KEPT | Word.BARRED):
        return not token.flags & Word.BARRED
    tag = i64(token.tag)
    if token.role >= Role.MODIFIER and options.fitted:  # "distributed systems", "data mining"
        tag = Tag.NOUN.value if token.role == Role.NOUN else Tag.ADJECTIVE.value
    elif options.fitted and tag <= Tag.ADJECTIVE:
        return False
    if token.shape == Shape.NUMBER:
        tag = Tag.NUMBER.value
    if not options.vertex_tags >> tag & 1 or token.shape > Shape.NUMBER:
        return False
    is_long_enough = token.end - token.start >= options.min_length or token.shape == Shape.HAN
    return is_long_enough and not (options.stop_words and token.flags & Word.STOP)


@helper
def _role(codes: Array, tokens: Array, at: int, first: int, end: int, options: Record) -> int:
    token = tokens[at]
    flags, tag = token.flags, token.tag
    if flags & (Word.KEPT | Word.BARRED):
        return Role.NONE.value if flags & Word.BARRED else Role.NOUN.value
    if token.shape >= Shape.NUMBER:
        is_short_number = token.shape == Shape.NUMBER and token.end - token.start <= 3 and tag == Tag.NUMBER
        return Role.NUMBER.value if is_short_number and not options.segmented else Role.NONE.value
    if flags & Word.LINK and (tag > Tag.ADJECTIVE or _is_between_names(tokens, at, first, end)):
        return Role.LINK.value
    if tag > Tag.PARTICIPLE or (flags & Word.STOP and options.stop_words):
        return Role.NONE.value
    if flags & _NEVER_IN_A_TAG or (flags & Word.CAPITAL_DATE and token.shape != Shape.LOWER):
        return Role.NONE.value
    if token.end - token.start == 1 and token.shape != Shape.HAN:
        # "vitamin C" and "X光", but no initial, list mark or variable
        is_letter_name = kind_of(codes[token.start]) == Kind.UPPER and codes[token.end] != DOT and tag <= Tag.NAME
        return Role.NOUN.value if is_letter_name else Role.NONE.value
    if token.shape == Shape.UPPER and _is_dateline(tokens, at, first, end):
        return Role.NONE.value
    if tag <= Tag.NAME:
        lacks_capital = options.capital_nouns and token.shape == Shape.LOWER and tokens[first].shape != Shape.LOWER
        return Role.NONE.value if lacks_capital and not flags & Word.HYPHENATED else Role.NOUN.value
    if options.segmented and tag != Tag.VERB:  # where any longer word may end a term, as 稳定 and 仿真 do
        return Role.NOUN.value if tag == Tag.GERUND or token.end - token.start > 1 else Role.MODIFIER.value
    if tag == Tag.ADJECTIVE:
        return Role.MODIFIER.value
    if token.shape == Shape.CAPITAL and at + 1 < end and tokens[at + 1].shape == Shape.CAPITAL:
        return Role.MODIFIER.value  # "Shining Path"
    if tag == Tag.VERB and not token.flags & Word.HYPHENATED:
        return Role.NONE.value
    return _role_of_verb_form(token, tokens[max(at - 1, first)], tokens[min(at + 1, end - 1)], at == first)


@helper
def _is_between_names(tokens: Array, at: int, first: int, end: int) -> bool:
    """As "van" is in "Louis van Gaal"."""
    return first < at < end - 1 and tokens[at + 1].shape == Shape.CAPITAL and tokens[at - 1].tag == Tag.NAME


@helper
def _role_of_verb_form(token: Record, before: Record, after: Record, is_first: bool) -> int:
    """An English -ing or -ed form may serve as a noun or an adjective."""
    if token.tag == Tag.GERUND and token.zipf < 52:
        is_activity = token.flags & Word.ACTIVITY != 0
        ends_phrase = after.tag in (Tag.PUNCTUATION.value, Tag.AUXILIARY.value, Tag.CONJUNCTION.value, Tag.VERB.value)
        # "text clustering", not "fires spreading"
        if not is_first and before.tag <= Tag.ADJECTIVE and before.lemma <= 0:
            if ends_phrase or (is_activity and (after.tag <= Tag.NAME or after.tag == Tag.PREPOSITION)):
                return Role.NOUN.value
        elif is_activity and ends_phrase and (is_first or before.tag == Tag.PREPOSITION):
            return Role.NOUN.value
    if after.tag > Tag.ADJECTIVE:
        return Role.NONE.value
    if before.tag in (Tag.DETERMINER.value, Tag.ADJECTIVE.value) or token.flags & Word.HYPHENATED:
        return Role.MODIFIER.value
    opens_phrase = is_first or before.tag == Tag.PREPOSITION or Stroke.DOT <= before.stroke <= Stroke.FULL_STOP
    return Role.MODIFIER.value if token.tag == Tag.PARTICIPLE and opens_phrase else Role.NONE.value


@helper
def _is_dateline(tokens: Array, at: int, first: int, end: int) -> bool:
    """The agency in "LONDON (AP) -- The ..." is not what the story is about."""
    if not first < at < min(first + 7, end - 2) or tokens[at - 1].stroke != Stroke.OPEN:
        return False
    after = tokens[at + 2]
    is_dash = after.shape == Shape.MARK and after.stroke == Stroke.OTHER
    return tokens[at + 1].stroke == Stroke.CLOSE and (
        is_dash or (after.start == tokens[at + 1].end and after.shape < Shape.HAN)
    )


@helper
def _may_follow(before: Record, token: Record, options: Record) -> bool:
    """Whether two neighbours, each with a role, can be in one noun phrase."""
    if before.flags & Word.POSSESSIVE:
        return before.shape != Shape.LOWER and token.flags & Word.EPONYM != 0  # "Parkinson's disease"
    if options.segmented:
        return token.start == before.end or before.shape != Shape.HAN or token.shape != Shape.HAN
    if token.role == Role.NUMBER:
        return before.role == Role.NOUN
    if token.role == Role.LINK:
        return before.role != Role.LINK or token.tag == Tag.DETERMINER
    if before.role == Role.NUMBER:
        return token.role == Role.NOUN and options.compounds  # "type 2 diabetes"
    if before.role != Role.NOUN:
        return True
    if options.compounds:
        # A common noun does not run on into a name: "striker Gomis".
        return not (before.shape == Shape.LOWER and token.shape == Shape.CAPITAL and token.tag == Tag.NAME)
    if token.role == Role.MODIFIER:
        return options.adjectives_follow or token.flags & Word.COMPLEMENT != 0
    if options.cases and token.flags & Word.NAME:
        return before.tag == Tag.NAME
    is_name = token.tag == Tag.NAME or token.shape >= Shape.UPPER
    return token.flags & Word.COMPLEMENT != 0 or (is_name and (before.tag == Tag.NAME or token.shape >= Shape.UPPER))
