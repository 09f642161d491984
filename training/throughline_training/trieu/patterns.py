"""The syntactic filter. A span's pattern is the row of highest nodes that cover it, such as NP IN NP."""

from collections import Counter
from collections.abc import Iterator

from ..article import Article, WordRange
from ..encoder import MAX_SPAN_WORDS
from .analysis import Analysis

Pattern = tuple[str, ...]
LEAST_FREQUENCY = 5


def span_patterns(article: Article, analysis: Analysis) -> Iterator[tuple[WordRange, Pattern]]:
    """Every span within a sentence, in reading order."""
    words = article.words
    for first, word in enumerate(words):
        by_last: dict[int, Pattern] = {first - 1: ()}
        for last in range(first, min(first + MAX_SPAN_WORDS, len(words))):
            if words[last].sentence != word.sentence:
                break
            start = next((s for s in range(first, last) if (s, last) in analysis.constituents), last)
            by_last[last] = (*by_last[start - 1], analysis.constituents.get((start, last), analysis.tags[last]))
            yield (first, last), by_last[last]


def frequent_patterns(analysed: list[tuple[Article, Analysis]]) -> set[Pattern]:
    counts = Counter(
        pattern
        for article, analysis in analysed
        for span, pattern in span_patterns(article, analysis)
        if span in article.chain_of
    )
    return {pattern for pattern, count in counts.items() if count >= LEAST_FREQUENCY}
