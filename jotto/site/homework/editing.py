"""The page on which a teacher checks how their file was read, and corrects the list."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from jotto.engine import InputError
from jotto.english import counted, listed, printable, quote
from jotto.modes import ENGLISH
from jotto.scene.menus import Item, Menu, MenuPage, Option, Player, Step, setting
from jotto.scene.sections import Grid, GridRow, Section
from jotto.scene.values import Ink, Line, lines, prose
from jotto.site.homework.draft import MOST_ROWS, Draft, Row, RowCheck, english_typos
from jotto.site.homework.reading import Reading, Upload
from jotto.site.wording import without_the_shell
from jotto.words.glosses import LONGEST_ENTRY, LONGEST_MEANING
from jotto.words.importing.report import BLANK_ROW, LEFT_OUT, ColumnsRead, Report
from jotto.words.importing.table import ALL, NONE, AmbiguousError, Condition
from jotto.words.languages import LANGUAGES

LANGUAGE_NAMES = {
    language.code: language.name
    for language in sorted(LANGUAGES.values(), key=lambda language: language.name)
    if language.code == language.primary
} | {"": "another"}
MOST_GROUPS = 30
LONGEST_TITLE = 60
PASTED = "the pasted text"
"""What messages call text that came from no file."""

Finish = Callable[[Draft], Step]
"""Opens the page of a list that is ready to hand out."""


def start_editing(player: Player, source: Upload, title: str, finish: Finish) -> Step:
    """Read a file, and open it for editing. If it can be read in several ways, ask which."""
    try:
        reading = source.read(player.lobby.library)
    except AmbiguousError as doubt:
        if not doubt.choices:
            raise
        return DoubtPage(
            player,
            doubt,
            lambda *choice: start_editing(player, source.with_option(*choice), title, finish),
        )
    draft = Draft.new(title[:LONGEST_TITLE], reading.language, reading.rows)
    return EditPage(player, draft, finish, source, reading)


class DoubtPage(MenuPage):
    title = "which is right?"

    def __init__(
        self, player: Player, doubt: AmbiguousError, settle: Callable[[str, str], Step]
    ) -> None:
        super().__init__(player)
        self._doubt = doubt
        self._settle = settle

    def above(self) -> list[Section]:
        question = self._doubt.question
        if question.startswith(PASTED):
            question = question[0].upper() + question[1:]
        return [Section("", tuple(prose(question)))]

    def groups(self) -> list[list[Option]]:
        options = []
        for choice in self._doubt.choices:
            item = Item(choice.title, about=" / ".join(choice.rows)[:200], busy="Reading…")
            options.append(Option(item, partial(self._settle, choice.option, choice.value)))
        return [options]


class EditPage(MenuPage):
    """Every change is saved as it is made."""

    title = "check the list"

    def __init__(
        self,
        player: Player,
        draft: Draft,
        finish: Finish,
        source: Upload | None = None,
        reading: Reading | None = None,
    ) -> None:
        super().__init__(player)
        self._draft = draft
        self._finish = finish
        self._source = source
        self._reading = reading
        self._checks: list[RowCheck] = []
        self._typos: Mapping[str, str] = {}
        self.address = f"teach/{draft.identity.id}"
        draft.save(self.lobby.library.home)

    def load(self) -> None:
        self._draft = self._draft.as_stored(self.lobby.library.home)
        self._checks = self._draft.checks()
        words = tuple(word for check in self._checks for word in check.words)
        self._typos = english_typos(words) if self._draft.language == ENGLISH else {}

    def menu(self) -> Menu:
        kept = sum(1 for check in self._checks if check.words)
        return super().menu().replace(status=counted(kept, "entry"), grid=self._grid())

    # What is said of the reading.

    def above(self) -> list[Section]:
        problems = self._problems()
        sections = [Section("", tuple(lines(*problems)))] if problems else []
        if self._reading and (remarks := _remarks(self._reading.report)):
            blocks = tuple(block for remark in remarks for block in prose(remark))
            sections.append(Section("How the file was read", blocks, is_folded=True))
        return sections

    def _problems(self) -> list[Line]:
        """Return the warnings that stand above the table."""
        pairs = list(zip(self._draft.rows, self._checks, strict=True))
        left_out = sum(1 for row, check in pairs if any(row) and not check.words)
        unclued = sum(1 for (_, meaning), check in pairs if check.words and not meaning)
        problems = []
        if self._reading and not self._reading.is_whole:
            problems.append(f"A list has {MOST_ROWS} rows at most, so the rest are left out.")
        if self._reading:
            problems += map(without_the_shell, self._reading.report.warnings)
        if left_out:
            problems.append(f"{counted(left_out, 'row')} below cannot be played, as marked.")
        if self._typos:
            problems.append(f"Check the spelling of {listed(self._typos)}.")
        if unclued:
            problems.append(
                f"No meaning for {counted(unclued, 'word')}: pupils get a letter instead."
            )
        return [Line(problem, Ink.WARM) for problem in problems]

    # The settings.

    def groups(self) -> list[list[Option]]:
        draft = self._draft
        about_language = "Check this. It decides the keys, the articles and how accents are marked."
        own = [
            setting("Name", draft.title, {}, self._rename, ""),
            setting("Language", draft.language, LANGUAGE_NAMES, self._set_language, about_language),
        ]
        done = Item("Make the link", is_main=True, busy="Making the link…")
        return [[*own, *self._file_settings()], [Option(done, self._done)]]

    def _file_settings(self) -> list[Option]:
        """Return the settings that choose the part of the file to read, while it is still held."""
        if not (self._source and self._reading):
            return []
        report = self._reading.report
        options = self._source.options
        settings = []
        if len(report.sheets) > 1:
            sheets: dict[str | None, str] = {None: "the one with words"}
            sheets |= {title: title for title in report.sheets}
            sheets[ALL] = "all sheets"
            settings.append(self._file_setting("Sheet", "sheet", options.sheet, sheets))
        columns = report.columns
        if columns and len(columns.samples) > 1:
            names = {key: _column_name(key, sample) for key, sample in columns.samples.items()}
            words = {**names, ALL: "every cell"}
            meanings = {**names, NONE: "none"}
            settings += [
                self._file_setting("Words", "column", columns.words or ALL, words),
                self._file_setting("Meanings", "meanings", columns.meanings or NONE, meanings),
            ]
            if groups := _groups(columns):
                settings.append(self._file_setting("Rows", "where", options.where, groups))
        return settings

    def _file_setting(
        self, label: str, name: str, value: object, choices: Mapping[Any, str]
    ) -> Option:
        return setting(label, value, choices, partial(self._read_again, name), "")

    def _read_again(self, name: str, value: object) -> None:
        """Read the file again with one option changed, and put its rows in the draft."""
        assert self._source
        assert self._reading
        source = self._source.with_option(name, value)
        columns = self._reading.report.columns
        # Giving one column the other's job is asking for the two to change places.
        if columns and name == "column" and value == columns.meanings:
            source = source.with_option("meanings", columns.words or None)
        elif columns and name == "meanings" and value == columns.words:
            source = source.with_option("column", columns.meanings or None)
        reading = source.read(self.lobby.library)
        changes: dict[str, object] = {"rows": tuple(reading.rows)}
        if reading.language != self._reading.language:
            changes["language"] = reading.language
        self._source = source
        self._reading = reading
        self._change(**changes)

    def _rename(self, title: str) -> None:
        title = printable(" ".join(title.split()))[:LONGEST_TITLE]
        if not title:
            raise InputError("A list needs a name.")
        self._change(title=title)

    def _set_language(self, language: str) -> None:
        self._change(language=language)

    def _done(self) -> Step:
        if not any(check.words for check in self._checks):
            raise InputError("The list has no word that can be played yet.")
        return self._finish(self._draft)

    # The table.

    def _grid(self) -> Grid:
        checks = self._checks
        rows = [
            GridRow(row, _remark_on(row, checks[index], checks[:index], self._typos))
            for index, row in enumerate(self._draft.rows)
        ]
        if len(rows) < MOST_ROWS:
            rows.append(GridRow(("", "")))
        about = "Correct any cell. Empty a row to leave it out, or fill the last one to add a word."
        if self._draft.language != ENGLISH:
            about = f"Proofread the words, since jotto can check only English here. {about}"
        return Grid(("Word", "Meaning"), tuple(rows), about)

    def edit(self, row: int, column: int, text: str) -> None:
        # Pressing Tab quickly can reach past the one empty row that is drawn.
        rows = [*self._draft.rows, *[("", "")] * (row + 1 - len(self._draft.rows))]
        entry, meaning = rows[row]
        text = " ".join(text.split())
        rows[row] = (
            (text[:LONGEST_ENTRY], meaning) if column == 0 else (entry, text[:LONGEST_MEANING])
        )
        self._change(rows=tuple(rows[:MOST_ROWS]))
        self._source = None  # Reading the file again would undo this.

    def _change(self, **changes: object) -> None:
        self._draft = self._draft.corrected(**changes)
        self._draft.save(self.lobby.library.home)


def _remark_on(
    row: Row, check: RowCheck, above: list[RowCheck], typos: Mapping[str, str]
) -> Line | None:
    """Return what a teacher should know about a row, if anything."""
    entry, meaning = row
    if not (entry or meaning):
        return None
    if not check.words:
        return Line(f"Left out: {check.problem}.", Ink.ALERT)
    for word in check.words:
        if word in typos:
            nearest = f" Is it {typos[word]}?" if typos[word] else ""
            return Line(f"Not in the English dictionary.{nearest}", Ink.WARM)
    if check in above:
        number = above.index(check) + 1
        return Line(f"The same word as row {number}, so they are asked as one.", Ink.WARM)
    if not meaning:
        return Line("No meaning: pupils get a letter instead.", Ink.WARM)
    typed = " and ".join(check.words)
    if typed.casefold() == entry.casefold():
        return None
    return Line(f"Pupils type: {typed}", Ink.QUIET)


def _remarks(report: Report) -> list[str]:
    """Say what was guessed about a file, and which of its rows and columns are not in the table."""
    remarks = list(map(without_the_shell, report.notes))
    for reason, count in report.skipped.items():
        examples = ", ".join(map(quote, report.examples[reason]))
        if reason not in (BLANK_ROW, LEFT_OUT):
            remarks.append(f"Skipped {counted(count, 'row')} as {reason}: {examples}.")
    for column, unused in report.unused.items():
        remarks.append(f"Left the column {quote(column)} unused: {quote(unused.example)}.")
    return remarks


def _column_name(key: str, sample: Sequence[str]) -> str:
    return f"{key}: {sample[0][:20]}" if key.isdigit() else key


def _groups(columns: ColumnsRead) -> dict[tuple[Condition, ...], str]:
    """Offer each value of a column that sorts the rows into groups, as a column of weeks does."""
    groups: dict[tuple[Condition, ...], str] = {}
    for key, sample in columns.samples.items():
        counts = Counter(sample)
        if key not in (columns.words, columns.meanings) and 1 < len(counts) <= min(
            MOST_GROUPS, len(sample) / 2
        ):
            groups |= {(Condition(key, value),): f"{key} = {value}" for value in counts}
    return {(): "all", **groups} if groups else {}
