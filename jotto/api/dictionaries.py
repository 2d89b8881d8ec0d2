"""Building, reading, changing and saving dictionaries from a program.

The `dict` commands and `scripts/build_wordlists.py` go through this module too.
"""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from jotto.api import keywords
from jotto.api.keywords import FilePath, Rows, in_keywords, naming_keywords
from jotto.engine import InputError, JottoError, Level
from jotto.engine.alphabet import speller
from jotto.engine.errors import check_instance, check_switch, check_texts, check_whole_number
from jotto.files import Output, data_folder, expanded
from jotto.play.library import read_level
from jotto.words import editing, installing, registry
from jotto.words.audit import Audit, audit
from jotto.words.building.build import build
from jotto.words.building.from_files import GivenRows, read_lexicon
from jotto.words.changes import Filing
from jotto.words.comparison import Difference, compare
from jotto.words.dictionary import DictionaryEntry, PlayableDictionary
from jotto.words.editing import WordStatus
from jotto.words.handing_out import with_identity
from jotto.words.importing.report import Report, Skipped
from jotto.words.importing.table import ReadOptions
from jotto.words.languages import find_language
from jotto.words.pack import Pack, make_pack, write_pack
from jotto.words.rebuilding import BuildRequest


class Build(NamedTuple):
    """How a dictionary came to be built."""

    report: Report
    base: PlayableDictionary | None
    request: str
    """The text of its `build.json`. Empty if it could not be built again from files alone."""
    inputs: Sequence[Path]
    skipped: Sequence[Skipped] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Dictionary:
    """A list of words or a whole language. `build_dictionary` and `open_dictionary` give one.

    It never changes: `with_added` and `with_banned` return copies, and only `save` and `pack` write
    anything. The two fields are not public.
    """

    playable: PlayableDictionary
    build: Build | None = None

    def __repr__(self) -> str:
        return f"<Dictionary {self.name}>"

    @property
    def name(self) -> str:
        return self.playable.name

    @property
    def language(self) -> str:
        """A code such as "fr". It is empty if the dictionary names no language."""
        return self.playable.manifest.language

    @property
    def skipped(self) -> list[Skipped]:
        """What its build left out, and why. It is empty for a dictionary that was opened."""
        return list(self.build.skipped) if self.build else []

    @property
    def notes(self) -> list[str]:
        """What had to be guessed in reading its sources, with any warnings first."""
        if not self.build:
            return list(map(in_keywords, self.playable.remarks))
        report = self.build.report
        return list(map(in_keywords, [*report.warnings, *report.remarks]))

    def entries(self) -> list[DictionaryEntry]:
        """Return every entry, by length and then commonest first."""
        return list(self.playable.entries())

    @naming_keywords
    def secrets(self, length: int | None = None, level: str = Level.NORMAL) -> list[str]:
        """Return the words that an ordinary game draws, by length and then commonest first."""
        wanted = read_level(level)
        if length is None:
            return self.playable.secrets(wanted)
        length = check_whole_number("length", length)
        return list(self.playable.gather(length, wanted, self.playable.changes()).secrets)

    @naming_keywords
    def guesses(self, length: int | None = None) -> list[str]:
        """Return every legal guess, in alphabetical order."""
        playable = self.playable
        lengths = playable.lengths() if length is None else [check_whole_number("length", length)]
        changes = playable.changes()
        return sorted(
            word for each in lengths for word in playable.gather(each, Level.HARD, changes).guesses
        )

    @naming_keywords
    def check(self, word: str) -> WordStatus:
        """Say whether a word is a secret, only a guess or neither, and why."""
        return editing.check(self.playable, check_instance("word", word, str, "a string"))

    @naming_keywords
    def with_added(self, words: Rows, *, secret: bool = False) -> "Dictionary":
        """Return a copy in which these words are legal guesses and, with `secret`, entries.

        A pair of a word and a meaning also gives the word that meaning.
        """
        secret = check_switch("secret", secret)
        playable = self.playable
        for text, meaning in keywords.given_rows("words", words):
            if meaning:
                edit = editing.explain(playable, [text], meaning, secret=secret)
            else:
                edit = editing.add(playable, [text], secret=secret)
            playable = playable.with_changes(edit.changes)
        return self._changed(playable)

    @naming_keywords
    def with_banned(self, words: Iterable[str]) -> "Dictionary":
        """Return a copy in which these words are no entry, secret or hint. They stay guesses."""
        texts = check_texts("words", words)
        if not texts:
            return self
        return self._changed(self.playable.with_changes(editing.ban(self.playable, texts).changes))

    @naming_keywords
    def audit(
        self,
        against: FilePath | Rows | None = None,
        *,
        lang: str | None = None,
        quick: bool = False,
    ) -> Audit:
        """Find the common words that it refuses, its slips, and the words that deserve a look.

        `against` is a word file, or words, to try in place of the language's commonest. A `quick`
        audit is the one that ends a build: it leaves out the search for inflected forms.
        """
        language = find_language(check_instance("lang", lang, str, "a string")) if lang else None
        wanted = None if against is None else self._words_of(against, lang or self.language)
        return audit(self.playable, self._base(), language, wanted, thorough=not quick)

    @naming_keywords
    def compare(self, other: "Dictionary") -> Difference:
        """Say which words `other` adds to this one, removes, moves and explains anew."""
        check_instance("other", other, Dictionary, "a Dictionary")
        return compare(self.playable, other.playable)

    @naming_keywords
    def save(self, folder: FilePath, *, force: bool = False) -> Path:
        """Write it as a folder that `--dict` and `open_dictionary` take, and return its path."""
        place = expanded(keywords.path_text("folder", folder)).absolute()
        install(self, place, force=check_switch("force", force))
        return place

    @naming_keywords
    def pack(self, file: FilePath, *, force: bool = False, without_base: bool = False) -> Path:
        """Write it as one file to hand out, and return the file's path."""
        path = Path(keywords.path_text("file", file))
        output = Output(path, "the pack", force=check_switch("force", force), inputs=self.inputs())
        pack = pack_of(self, without_base=check_switch("without_base", without_base))
        if not self.playable.path:
            pack = pack._replace(name=registry.name_from(path.name))
        output.write(write_pack(pack))
        return output.path

    def inputs(self) -> list[Path]:
        """Return the files that its words came from, which must not be written over."""
        if self.build:
            return list(self.build.inputs)
        path = self.playable.path
        return registry.source_files(str(path), data_folder()) if path else []

    def _changed(self, playable: PlayableDictionary) -> "Dictionary":
        """Return a changed copy. A rebuild would lose the changes, so it forgets its request."""
        return Dictionary(playable, self.build and self.build._replace(request=""))

    def _base(self) -> PlayableDictionary | None:
        if self.build:
            return self.build.base
        try:
            return registry.open_named(self.playable.manifest.base, data_folder())
        except JottoError:  # The language can judge the words without it.
            return None

    def _words_of(self, source: FilePath | Rows, code: str) -> list[str]:
        if not isinstance(source, str | os.PathLike):
            return [word for word, _ in keywords.given_rows("against", source)]
        alphabet = self.playable.alphabet
        spell = speller(alphabet.spelling, alphabet.symbols)
        options = ReadOptions(language=find_language(code) if code else None)
        return [each.text for each in read_lexicon(Path(source), options, spell, Report(), None)]


@naming_keywords
def open_dictionary(name: FilePath) -> Dictionary:
    """Open a dictionary by its name, or a folder, a pack or a word file by its path.

    It comes with the changes that `jotto dict add` and `ban` have made to it.
    """
    text = keywords.path_text("name", name)
    if isinstance(name, os.PathLike):
        text = registry.as_path(text)
    return Dictionary(registry.open_dictionary(text, data_folder()).loaded())


@naming_keywords
def build_dictionary(
    *sources: FilePath | Iterable[os.PathLike[str]] | Rows,
    lang: str | None = None,
    base: FilePath | Dictionary | None = None,
    repeats: bool = False,
    phrases: bool = False,
    screen: bool = False,
    lengths: int | Iterable[int] | str | None = None,
    fold_accents: bool | None = None,
    column: str | int | None = None,
    meanings: str | int | None = None,
    where: Mapping[str, object] | None = None,
    text: bool = False,
    counts: str | int | None = None,
    ranks: str | int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    lexicon: FilePath | None = None,
    recipe: FilePath | None = None,
    zipf: Mapping[str, float] | None = None,
    grade: Mapping[str, float] | None = None,
) -> Dictionary:
    """Build a dictionary in memory. The keywords are the options of `jotto dict build`.

    Each source is the path of a word file, or rows: words, or pairs of a word and its meaning. With
    no source, `lang` names a whole language to build.
    """
    files, rows = _sort_sources(sources)
    switches = {"repeats": repeats, "phrases": phrases, "screen": screen, "text": text}
    columns = {"column": column, "meanings": meanings, "counts": counts, "ranks": ranks}
    names = {"lang": lang, "encoding": encoding, "lexicon": lexicon, "recipe": recipe}
    switched_on = {name: check_switch(name, value) or None for name, value in switches.items()}
    options: dict[str, Any] = {
        **switched_on,
        **_checked({**columns, "sheet": sheet}, keywords.column_text),
        **_checked(names, keywords.path_text),
        **_checked({"fold_accents": fold_accents}, check_switch),
        "lengths": None if lengths is None else keywords.lengths_text(lengths),
        "where": None if where is None else keywords.where_texts(where),
        "thresholds": thresholds_of(zipf=zipf, grade=grade),
    }
    if where and rows and not files:
        raise InputError("where picks rows out of a file. Pick your own rows before giving them.")
    if base is not None and not isinstance(base, Dictionary):
        base = open_dictionary(keywords.path_text("base", base))
    skipped: list[Skipped] = []
    request = BuildRequest(files=tuple(files) or None, **options)
    built = build_requested(request, rows=rows, base=base, on_skip=skipped.append)
    return Dictionary(built.playable, built.build and built.build._replace(skipped=skipped))


def _checked(
    values: Mapping[str, object], check: Callable[[str, object], object]
) -> dict[str, object]:
    return {name: check(name, value) for name, value in values.items() if value is not None}


def _sort_sources(sources: Iterable[object]) -> tuple[list[str], list[GivenRows]]:
    """Part the sources into the paths of files, and rows."""
    files: list[str] = []
    rows: list[GivenRows] = []
    for source in sources:
        if isinstance(source, str | os.PathLike):
            files.append(keywords.path_text("a source", source))
            continue
        if isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
            source = list(source)
            if source and all(isinstance(each, os.PathLike) for each in source):
                files += map(os.fspath, source)
                continue
        rows.append(GivenRows(keywords.given_rows("a source", source)))
    return files, rows


def thresholds_of(**given: Mapping[str, float] | None) -> dict[str, dict[str, float]] | None:
    """Regroup thresholds by level: zipf={"easy": 4} gives {"easy": {"zipf": 4}}."""
    levels: dict[str, dict[str, float]] = {}
    for name, by_level in given.items():
        if by_level is not None and not isinstance(by_level, Mapping):
            raise InputError(f'{name} must be a mapping, such as {{"easy": 4}}.')
        for level, limit in (by_level or {}).items():
            levels.setdefault(level, {})[name] = limit
    return levels or None


def build_requested(
    request: BuildRequest,
    *,
    rows: Sequence[GivenRows] = (),
    base: Dictionary | None = None,
    on_skip: Callable[[Skipped], object] | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    by_frequency: bool = True,
) -> Dictionary:
    """Build what a command, a program or the site has asked for. Every build goes through here.

    Without `by_frequency`, a list keeps its own order even if it names its language.
    """
    lender = base.playable if base else None
    if request.base and not lender:
        lender = registry.open_dictionary(request.base, data_folder())
    plan = replace(request.plan(lender, rows), by_frequency=by_frequency)
    contents, report = build(plan, progress, Report(on_skip=on_skip))
    can_be_rebuilt = not rows and (lender is None or lender.path is not None)
    stored = request.stored(plan) if can_be_rebuilt else ""
    name = registry.name_from(request.files[0] if request.files else request.lang or "")
    playable = PlayableDictionary.in_memory(Filing(name), contents)
    return Dictionary(playable, Build(report, lender, stored, inputs_of(request)))


def inputs_of(request: BuildRequest) -> list[Path]:
    """Return every file that a build reads."""
    files = [each for path in request.inputs for each in registry.word_files(path)]
    return [*files, expanded(request.base)] if request.base else files


def install(dictionary: Dictionary, place: Path, *, force: bool) -> tuple[Dictionary, list[str]]:
    """Write a dictionary to a folder.

    Returns it as a game will find it there, with any changes that are stored for that folder, and a
    sentence for each such change that its source has overruled.
    """
    made = dictionary.build
    installed = installing.install(
        place,
        dictionary.playable.contents(),
        data_folder(),
        force=force,
        request=made.request if made else "",
        table_saved=made.report.table_saved if made else None,
    )
    return Dictionary(installed.dictionary, made), installed.overruled


def pack_of(dictionary: Dictionary, *, without_base: bool = False) -> Pack:
    """Gather a dictionary for handing out, as a file or as a link."""
    playable = dictionary.playable
    base = base_to_name(dictionary, without_base)
    pack = make_pack(playable, registry.name_from(dictionary.name), base)
    if playable.path and playable.path in registry.kept_lists(data_folder()):
        pack = pack._replace(title=dictionary.name)
    if playable.manifest.is_a_language:
        return pack
    return with_identity(pack, playable, data_folder())


def base_to_name(dictionary: Dictionary, without_base: bool) -> PlayableDictionary | None:
    """Return the base that a pack names and does not copy, if there is one."""
    name = dictionary.playable.manifest.base
    if without_base and name not in registry.names(data_folder()):
        raise InputError(
            f"{dictionary.name} has no base on this machine. Leave out --without-base."
        )
    is_named = without_base or name in registry.BUNDLED
    return registry.open_named(name, data_folder()) if is_named else None
