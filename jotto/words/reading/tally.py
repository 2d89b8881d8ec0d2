"""Judging what became of one file's entries."""

from collections import Counter
from collections.abc import Collection

from jotto.engine import InputError
from jotto.engine.phrases import quote
from jotto.words.reading import reasons
from jotto.words.report import Report

MANY = 1 / 5


class Tally:
    """What a report gains from the moment that this is made."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._kept, self._skipped = report.kept_entries, Counter(report.skipped)

    def close(self, file: str, also_expected: Collection[str] = ()) -> None:
        """Refuse a file that has no words, and warn of one that lost many."""
        report = self._report
        kept, skipped = report.kept_entries - self._kept, report.skipped - self._skipped
        lost = Counter({why: n for why, n in skipped.items() if why not in reasons.EXPECTED})
        if not (kept or lost[reasons.LISTED_BEFORE]):
            raise InputError(self._no_words(lost))
        lost -= Counter({why: lost[why] for why in also_expected})
        if lost.total() > MANY * (entries := kept + lost.total()):
            ((reason, count),) = lost.most_common(1)
            report.warnings.append(
                f"Warning: {lost.total():,} of the {entries:,} entries in {file} were skipped, "
                f"{'all' if count == lost.total() else f'{count:,}'} for being {reason}. "
                f"{reasons.remedy(reason)} To list them, use --skipped FILE."
            )

    def _no_words(self, lost: Counter[str]) -> str:
        for reason, _ in lost.most_common(1):
            for example in self._report.examples[reason][-1:]:
                remedy = reasons.remedy(reason)
                return f"it has no words: {quote(example)}, for one, is {reason}. {remedy}"
        return "it has no words. Put one word on each line, or use --column."
