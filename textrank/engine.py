"""The steps of an extraction in order, for a batch of documents in one language."""

import re
from dataclasses import dataclass

import numpy as np

from textrank.analysis.analyzer import Analyzer
from textrank.analysis.vocabulary import Vocabulary, has_vocabulary
from textrank.batch import Array, Batch
from textrank.languages import LANGUAGES
from textrank.options import Options
from textrank.ranking.candidates import Source, find_candidates
from textrank.ranking.grades import grade_sentences
from textrank.ranking.keyword_scores import score_keywords
from textrank.ranking.phrase_scores import Clue, score_phrases, sum_ranks
from textrank.ranking.results import Picks, to_labels, to_results
from textrank.ranking.sentence_graph import rank_sentences
from textrank.ranking.sentence_scores import Cue, score_sentences
from textrank.ranking.settings import settings_of
from textrank.ranking.summary import pick_sentences
from textrank.ranking.tags import pick_tags
from textrank.ranking.terms import find_terms
from textrank.ranking.weights import load_weights
from textrank.ranking.word_graph import rank_terms
from textrank.result import Result

_ECHO_COST = 0.2
_NO_KEYWORDS, _BY_POSITION = np.zeros(0, np.bool_), np.zeros(0, np.int64)
_NOUN_PHRASES, _VERTICES, _KEYWORD_RUNS = (source.value for source in Source)


@dataclass(slots=True)
class Candidates:
    records: Array
    places: Array
    scores: Array


class Engine:
    def __init__(self, analyzer: Analyzer) -> None:
        options = analyzer.options
        self.analyzer, self.code, self.options = analyzer, analyzer.code, options
        self.vocabulary = Vocabulary(self.analyzer) if has_vocabulary(options) else None
        self.settings = settings_of(options, self.analyzer.language)
        self.phrase_weights = load_weights("phrases", self.analyzer.language.weights, Clue)
        self.sentence_weights = load_weights("sentences", self.analyzer.language.weights, Cue)
        self._fitted = options.ranking == "fitted"
        self._blocked = [re.compile(pattern, re.IGNORECASE) for pattern in options.block_patterns]

    def run(self, pieces: list[str]) -> list[Result]:
        """`pieces` holds each document's title and body in turn, free of markup."""
        batch = self.analyze(pieces)
        terms = self.rank_words(batch)[0]
        keywords, keyphrases, _ = self.pick_tags(batch, terms)
        return to_results(batch, self.code, keywords, keyphrases, self.pick_sentences(batch, terms))

    def analyze(self, pieces: list[str]) -> Batch:
        batch = self.analyzer.analyze(pieces)
        if self.vocabulary:
            self.vocabulary.apply(batch)
        return batch

    def rank_words(self, batch: Batch) -> tuple[Array, Array]:
        """The scored terms, and the edges of the last document."""
        grade_sentences(batch.codes, batch.sentences, batch.tokens, self.settings)
        terms = self._find_terms(batch, every_word=False)
        return terms, rank_terms(batch.documents, batch.sentences, batch.mentions, terms, self.settings)

    def _find_terms(self, batch: Batch, *, every_word: bool) -> Array:
        terms, batch.mentions = find_terms(
            batch.codes, batch.documents, batch.sentences, batch.tokens, self.settings, every_word
        )
        return terms

    def _find_candidates(self, batch: Batch, source: int, is_keyword: Array = _NO_KEYWORDS) -> tuple[Array, Array]:
        return find_candidates(
            batch.documents, batch.sentences, batch.tokens, batch.mentions, is_keyword, self.settings, source
        )

    def word_scores(self, batch: Batch, terms: Array) -> dict[int, tuple[str, float]]:
        """The label and the TextRank of each term, best first."""
        picks = self.pick(batch, self.sum_ranks(batch, terms, _VERTICES), 1.0, 0.0)[0]
        labelled = zip(to_labels(batch, picks), picks["score"].tolist(), strict=True)
        return dict(zip(batch.tokens["term"][picks["first"]].tolist(), labelled, strict=True))

    def pick_tags(self, batch: Batch, terms: Array) -> tuple[Picks, Picks, Candidates]:
        """Keywords, keyphrases, and the candidates that those came from."""
        options = self.options
        if self._fitted:
            phrases = self.score_phrases(batch, terms, self.phrase_weights)
            scores = score_keywords(
                batch.documents, batch.tokens, terms, phrases.records, phrases.places, phrases.scores
            )
            words = Candidates(phrases.records, phrases.places, scores)
        else:
            words = self.sum_ranks(batch, terms, _VERTICES)
        keywords = self.pick(batch, words, options.keywords, 0.0)

        if options.collapse:
            is_keyword = np.zeros(len(terms), np.bool_)
            is_keyword[batch.tokens["term"][keywords[0]["first"]]] = True
            phrases = self.sum_ranks(batch, terms, _KEYWORD_RUNS, is_keyword)
        elif not self._fitted:
            phrases = self.sum_ranks(batch, terms, _NOUN_PHRASES)
        echo_cost = _ECHO_COST if self._fitted and not options.collapse else 0.0
        return keywords, self.pick(batch, phrases, options.keyphrases, echo_cost), phrases

    def score_phrases(self, batch: Batch, terms: Array, weights: Array) -> Candidates:
        lexicon, documents, tokens, settings = self.analyzer.lexicon, batch.documents, batch.tokens, self.settings
        found, places = self._find_candidates(batch, _NOUN_PHRASES)
        scores = score_phrases(
            batch.codes, documents, tokens, terms, found, places, lexicon.slots, lexicon.entries, settings, weights
        )
        return Candidates(found, places, scores)

    def sum_ranks(self, batch: Batch, terms: Array, source: int, is_keyword: Array = _NO_KEYWORDS) -> Candidates:
        found, places = self._find_candidates(batch, source, is_keyword)
        return Candidates(found, places, sum_ranks(found, places, batch.tokens, terms, source == _VERTICES))

    def pick(self, batch: Batch, candidates: Candidates, amount: int | float, echo_cost: float) -> Picks:
        ties = self._by_word(batch, candidates) if self.options.ties == "word" else _BY_POSITION
        picks = self._pick(batch, candidates, ties, amount, echo_cost)
        # Patterns match labels, which exist only for picks: so rule out the blocked ones, and pick again.
        for more in (4 * amount + 10 if isinstance(amount, int) else 1.0, 1.0) if self._blocked else ():
            if not self._rule_out_blocked(batch, candidates, picks[0]):
                break
            self._rule_out_blocked(batch, candidates, self._pick(batch, candidates, ties, more, 0.0)[0])
            picks = self._pick(batch, candidates, ties, amount, echo_cost)
        return picks

    def _pick(self, batch: Batch, found: Candidates, ties: Array, amount: int | float, echo_cost: float) -> Picks:
        lexicon = self.analyzer.lexicon
        arrays = (batch.codes, batch.documents, batch.tokens, batch.edits, found.records, found.places, found.scores)
        return pick_tags(
            *arrays, ties, lexicon.slots, lexicon.entries, self.settings, *_count_or_share(amount), echo_cost
        )

    def _rule_out_blocked(self, batch: Batch, candidates: Candidates, picks: Array) -> bool:
        blocked = [any(pattern.search(label) for pattern in self._blocked) for label in to_labels(batch, picks)]
        candidates.scores[picks["item"][np.array(blocked, np.bool_)]] = 0
        return any(blocked)

    def _by_word(self, batch: Batch, candidates: Candidates) -> Array:
        """Each candidate's place when their labels are in descending order."""
        picks = self._pick(batch, candidates, _BY_POSITION, 1.0, 0.0)[0]
        labels, ties = to_labels(batch, picks), np.full(len(candidates.records), len(picks), np.int64)
        ties[picks["item"][sorted(range(len(labels)), key=labels.__getitem__, reverse=True)]] = np.arange(len(picks))
        return ties

    def pick_sentences(self, batch: Batch, terms: Array) -> Picks:
        """Run this last: the paper's formula counts every word, and so numbers the terms anew."""
        if not self._fitted:
            terms = self._find_terms(batch, every_word=True)
        self.score_sentences(batch, terms, self.sentence_weights)
        amount = _count_or_share(self.options.summary_sentences)
        return pick_sentences(
            batch.documents, batch.sentences, batch.tokens, batch.mentions, len(terms), self.settings, *amount
        )

    def score_sentences(self, batch: Batch, terms: Array, weights: Array) -> None:
        rank_sentences(batch.documents, batch.sentences, batch.mentions, len(terms), self.settings)
        if self._fitted:
            score_sentences(batch.codes, batch.documents, batch.sentences, batch.tokens, batch.mentions, terms, weights)


def _count_or_share(amount: int | float) -> tuple[int, float]:
    return (amount, 0.0) if isinstance(amount, int) else (0, amount)


def analyzer_for(code: str, options: Options) -> Analyzer:
    """The special analyzers are imported on demand, since each brings a heavy library."""
    if code == "en" and options.analyzer == "nltk":
        from textrank.analysis.nltk_analyzer import NltkAnalyzer

        return NltkAnalyzer(code, options)
    if code not in LANGUAGES:
        from textrank.analysis.fallback import FallbackAnalyzer

        return FallbackAnalyzer(code, options)
    if LANGUAGES[code].segmented:
        from textrank.analysis.chinese import ChineseAnalyzer

        return ChineseAnalyzer(code, options)
    return Analyzer(code, options)
