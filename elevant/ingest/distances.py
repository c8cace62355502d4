"""Candidates whose scores are distances, as a nearest-neighbour search gives them."""

from elevant.core.records import Corpus
from elevant.ingest.validation import BEYOND_CHANCE


def negate_distances(corpus: Corpus) -> None:
    """They are distances if they rise along every list, and the first is mostly predicted."""
    scored = [m for article in corpus.articles for m in article.mentions if m.candidate_scores]
    rising, firsts = 0, 0
    for mention in scored:
        scores = list(mention.candidate_scores or ())
        if scores != sorted(scores):
            return
        if scores[0] < scores[-1]:
            rising += 1
            firsts += mention.reference in mention.candidates[:1]
    if rising < BEYOND_CHANCE:
        return
    if 2 * firsts > rising:
        for mention in scored:
            mention.candidate_scores = [-score for score in mention.candidate_scores or ()]
        reading = "and it mostly predicts the first. They are taken for distances, and negated."
    else:
        reading = "so the last is taken for the best. If they are distances, negate them."
    corpus.warnings.append(f"its candidates' scores rise along each list, {reading}")
