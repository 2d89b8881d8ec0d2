"""What each column is for: as the options say, or else as the table shows."""

from dataclasses import dataclass
from functools import cached_property

from jotto.engine import InputError
from jotto.engine.phrases import quote
from jotto.words.reading.cells import Row
from jotto.words.reading.columns import Column, chosen
from jotto.words.reading.conditions import Wanted, wanted_values
from jotto.words.reading.meaning_column import meaning_columns
from jotto.words.reading.ranking import Order, ranking
from jotto.words.reading.table import ALL, NONE, ReadOptions, Table
from jotto.words.reading.word_column import word_column
from jotto.words.report import Report


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    sample: list[Row]
    table: Table
    options: ReadOptions
    report: Report

    @cached_property
    def wanted(self) -> Wanted:
        return wanted_values(self.columns, self.options.where)

    def words(self) -> Column | None:
        """None means that every cell is a word."""
        settled = self.table.column
        choice = ((self.options.column if settled is None else settled) or "").strip()
        if choice.lower() == ALL:
            return None
        if len(self.columns) == 1:
            if choice.lower() not in ("", "1", self.columns[0].name.lower()):
                # It may be meant for another of the files, and here there is nothing to choose.
                self.report.note(f"Found no column {quote(choice)}, and took the only one.")
            return self.columns[0]
        if choice:
            return chosen(self.columns, choice, "--column")
        language = self.options.known_language
        words = word_column(self._unclaimed, self.sample, language, self.table.front)
        if words and sum(column.is_text for column in self._unclaimed) > 1:
            self.report.note(f"Took the words from column {words}. For another, use --column.")
        return words

    def ranking(self, words: Column) -> tuple[Order, Column | None]:
        if self.options.counts:
            return Order.COUNT, chosen(self.columns, self.options.counts, "--counts")
        if self.options.ranks:
            return Order.RANK, chosen(self.columns, self.options.ranks, "--ranks")
        return ranking(self._unclaimed, words, self.report)

    def meanings(self, words: Column) -> list[Column]:
        if self._named_meanings is words:
            raise InputError(f"column {words} cannot be both the words and their --meanings.")
        if self.options.meanings:
            return [self._named_meanings] if self._named_meanings else []
        if found := meaning_columns(self._unclaimed, words, self.table.front):
            self.report.note(
                f"Took the meanings from column {found[0]}. For another or none, use --meanings."
            )
        return found

    @cached_property
    def _named_meanings(self) -> Column | None:
        choice = (self.options.meanings or NONE).strip()
        if choice.lower() == NONE:
            return None
        if len(self.columns) == 1:
            self.report.note(f"Found no column {quote(choice)} beside the words, so no meanings.")
            return None
        return chosen(self.columns, choice, "--meanings")

    @cached_property
    def _unclaimed(self) -> list[Column]:
        claimed = {*self.wanted, self._named_meanings}
        return [column for column in self.columns if column not in claimed] or self.columns
