"""A build: from a plan's sources to the contents of a dictionary. Nothing is written."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from jotto.engine import InputError, Spelling, repeats_a_symbol
from jotto.engine.alphabet import BREAKS, Speller, speller
from jotto.english import counted, listed, quote
from jotto.words.building.from_files import GivenRows, from_files, read_lexicon
from jotto.words.building.from_language import from_language
from jotto.words.building.recipe import BlockList, Recipe, language_recipe, load_recipe, screened
from jotto.words.building.selection import (
    Selection,
    Source,
    borrowed,
    contents_of,
    with_base,
    with_guesses_of,
    with_meanings,
)
from jotto.words.contents import Contents, GuessOnlyReason, Manifest
from jotto.words.dictionary import PlayableDictionary
from jotto.words.importing.file_kinds import label
from jotto.words.importing.hunspell.dic import Lexeme
from jotto.words.importing.report import Report
from jotto.words.importing.table import ReadOptions
from jotto.words.languages import LANGUAGES, UNKNOWN, Language

STEPS = 3
FOR_OPTIONS = "To give options for reading it, use: jotto dict build NAME --from FILE"


@dataclass(frozen=True)
class BuildPlan:
    """Everything that a build is told.

    The secrets come from `files` if there are any, and otherwise from the language in `options`.
    """

    files: Sequence[Path | GivenRows] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    lexicon: Path | None = None
    """A spelling list to use in place of the language's own. Beside `files`, it adds guesses."""
    base: PlayableDictionary | None = None
    fold_accents: bool | None = None
    recipe: Path | None = None
    lengths: frozenset[int] | None = None
    thresholds: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Those that overrule the recipe's, by level."""
    repeats: bool = False
    screen: bool = False
    by_frequency: bool = True
    """Whether a list that names its language is ranked by wordfreq."""

    def __post_init__(self) -> None:
        options = self.options
        if not (self.files or self.lexicon) and replace(options, language=None) != ReadOptions():
            raise InputError(
                "Columns, sheets and phrases belong to a file. Give one with --from FILE."
            )
        if options.counts and options.ranks:
            raise InputError("Only one column can rank the words. Give --counts or --ranks.")
        if self.files and (self.recipe or self.thresholds):
            raise InputError(
                "A recipe and its thresholds choose among a language's words, and --from keeps "
                "all of yours. To have them chosen, give the file as --lexicon, with --lang."
            )

    @property
    def language(self) -> Language:
        inherited = self.base and LANGUAGES.get(self.base.manifest.language)
        return self.options.language or inherited or UNKNOWN

    @property
    def spelling(self) -> Spelling:
        if self.base and not self.options.language and self.fold_accents is None:
            return replace(self.base.alphabet.spelling, phrases=self.options.phrases)
        return replace(self.language.spelling(self.fold_accents), phrases=self.options.phrases)


def build(
    plan: BuildPlan,
    progress: Callable[[int, int], None] = lambda *_: None,
    report: Report | None = None,
) -> tuple[Contents, Report]:
    """Carry out a plan. Return the dictionary's contents, and a report on how they were read."""
    if not (plan.files or plan.options.language):
        raise InputError("Say where the words come from, with --from FILE or --lang CODE.")
    report = report or Report()
    spell = speller(plan.spelling, plan.language.letters)
    selection = (_from_files if plan.files else _from_language)(plan, spell, report)
    progress(1, STEPS)
    if not (selection.entries if plan.files else selection.secrets):
        raise InputError(why_no_secret(selection, own_words=bool(plan.files)))
    # jotto's own table brings its phrases and its repeated letters without being told to.
    repeats = plan.repeats or any(map(repeats_a_symbol, selection.secrets))
    phrases = _phrases_of(selection) if plan.files else set()
    draws_phrases = plan.options.phrases or not phrases.isdisjoint(selection.secrets)
    if plan.base:
        selection = _on_a_base(selection, plan.base, plan, spell, report)
    progress(2, STEPS)
    contents = contents_of(
        selection,
        plan.language,
        replace(plan.spelling, phrases=draws_phrases or bool(phrases)),
        base=plan.base.name if plan.base else "",
        repeats=repeats,
        phrases=draws_phrases,
    )
    if not plan.base:
        report.advice += advice_on_guesses(contents.manifest)
    return contents, report


def _phrases_of(selection: Selection) -> set[str]:
    return {word for word, gloss in selection.glosses.items() if BREAKS.search(gloss.spelling)}


def _on_a_base(
    own: Selection, base: PlayableDictionary, plan: BuildPlan, spell: Speller, report: Report
) -> Selection:
    """Add the base's words as guesses and, if it is in the same language, its meanings."""
    selection = with_base(own, base, spell)
    report.borrowed += borrowed(own, selection)
    if base.manifest.language.partition("-")[0] not in ("", plan.language.primary):
        return selection
    report.advice += advice_on_accents(base, plan.language, spell)
    selection, explained = with_meanings(selection, base)
    if explained and plan.files:
        report.notes.append(
            f"Took the meaning from {base.name} for {counted(len(explained), 'word')} that had "
            f"none, such as {quote(explained[0])}."
        )
    return selection


def read_unbuilt(path: Path, *, repeats: bool) -> tuple[Contents, tuple[str, ...]]:
    """Read a word file that is played without being built.

    Return it with remarks on the reading.
    """
    try:
        contents, report = build(BuildPlan([path], repeats=repeats))
    except InputError as error:
        raise InputError(f"{error} {FOR_OPTIONS}") from None
    remarks = [*report.notes, FOR_OPTIONS] if report.notes else []
    for reason, count in report.skipped.items():
        examples = "".join(f", such as {quote(text)}" for text in report.examples[reason][:1])
        remarks.append(f"{label(path)}: Skipped {count:,} ({reason}){examples}.")
    for column, unused in report.unused.items():
        remarks.append(
            f"{label(path)}: Left column {quote(column)} unused ({quote(unused.example)})."
        )
    return contents, (*filter(None, [report.offensive]), *remarks)


def _from_files(plan: BuildPlan, spell: Speller, report: Report) -> Selection:
    """Select the words of somebody's own files, with any lexicon's words as further guesses."""
    options = plan.options
    if plan.language.code:
        options = replace(options, base_language=plan.language)
    own = from_files(
        plan.files,
        options,
        spell,
        report,
        repeats=plan.repeats,
        lengths=plan.lengths,
        by_frequency=plan.by_frequency,
    )
    own = screened(own, plan.language, spell, report, enforce=plan.screen)
    if not plan.lexicon:
        return own
    # The options that name columns and encodings are about the files.
    options = ReadOptions(language=plan.options.language)
    guesses = _guesses(read_lexicon(plan.lexicon, options, spell, report, plan.lengths), spell)
    source = Source(f"{label(plan.lexicon)} (words)")
    selection = with_guesses_of(own, Selection(others=guesses, sources=(source,)))
    report.borrowed += borrowed(own, selection)
    return selection


def _guesses(lexicon: Iterable[Lexeme], spell: Speller) -> dict[str, GuessOnlyReason]:
    blocked = GuessOnlyReason.BLOCKED
    return {
        spell(lexeme.text): blocked if lexeme.flaw is blocked else GuessOnlyReason.BASE
        for lexeme in lexicon
    }


def _from_language(plan: BuildPlan, spell: Speller, report: Report) -> Selection:
    """Select a whole language's words, by its recipe and any that the plan adds."""
    recipe = _recipe(plan)
    lexicon = None
    if plan.lexicon:
        lexemes = read_lexicon(plan.lexicon, plan.options, spell, report, recipe.lengths)
        lexicon = Source(f"{label(plan.lexicon)} (words)"), lexemes
    report.advice += advice_on_reading(plan.language, recipe, own_lexicon=bool(lexicon))
    selection = from_language(plan.language, recipe, spell, report, lexicon)
    if plan.recipe:
        own = load_recipe(plan.recipe)
        report.warnings += idle_parts(own, recipe, selection, spell)
    return selection


def idle_parts(own: Recipe, whole: Recipe, built: Selection, spell: Speller) -> Iterator[str]:
    """Yield a warning for the words of somebody's own recipe that had no effect, with the cause."""
    known = {*built.secrets, *built.others}
    added = (*own.secrets, *own.guesses)
    causes: dict[str, list[str]] = defaultdict(list)
    for text in (*added, *own.not_secrets, *own.blocked):
        word = spell(text)
        if "*" in word and text in own.blocked:
            is_idle = not BlockList(Recipe(blocked=(text,)), spell).among(known)
        else:
            is_idle = word not in (built.secrets if text in own.secrets else known)
        if is_idle:
            cause = _why_idle(word, whole, built, is_added=text in added)
            causes[cause].append(text)
    for cause, texts in causes.items():
        yield f"Warning: in the recipe, {listed(map(quote, texts))} had no effect: {cause}."


def _why_idle(word: str, recipe: Recipe, built: Selection, *, is_added: bool) -> str:
    if len(word) not in recipe.lengths and "*" not in word:
        return "that length is not built, so widen --lengths"
    if not is_added:
        return "the dictionary has no such word"
    if why := built.others.get(word):
        repeats = why is GuessOnlyReason.REPEATS
        return "a secret repeats no letter without --repeats" if repeats else why.explanation
    return "a word has only the letters of its language"


def _recipe(plan: BuildPlan) -> Recipe:
    recipe = language_recipe(plan.language)
    if plan.recipe:
        recipe = load_recipe(plan.recipe, recipe)
    recipe = recipe.with_thresholds(plan.thresholds)
    return replace(recipe, lengths=plan.lengths or recipe.lengths, repeats=plan.repeats)


def why_no_secret(selection: Selection, *, own_words: bool) -> str:
    lack = f"No word from {selection.sources[0].name} can be a secret."
    if not own_words:
        return f"{lack} A secret repeats no letter, and is common in the language; add such words."
    return f"{lack} Add other words, or leave out --screen and --lengths."


def advice_on_guesses(manifest: Manifest) -> Iterator[str]:
    if not manifest.has_few_guesses:
        return
    language = LANGUAGES.get(manifest.language, LANGUAGES["en"])
    code = language.primary
    first = "" if code == "en" else f"run jotto dict build {code} --lang {code}, then "
    yield (
        "An ordinary game accepts only these words as guesses. "
        f"To accept any {language.name} word, {first}build with --base {code}."
    )


def advice_on_accents(
    base: PlayableDictionary, language: Language, spell: Speller
) -> Iterator[str]:
    """Warn if the base has folded accents that this dictionary keeps. It cannot give them back."""
    fold = base.alphabet.spelling.normalise
    letters = language.letters or "é"
    if lost := [letter for letter in letters if spell(letter) != spell(fold(letter))]:
        yield (
            f"{base.name} was built with its accents folded, so it cannot accept a word with "
            f"{listed(lost[:4], 'or')}. Build {base.name} with --keep-accents too, "
            "or this dictionary with --fold-accents."
        )


def advice_on_reading(language: Language, recipe: Recipe, *, own_lexicon: bool) -> Iterator[str]:
    """Warn of secrets that nobody has read through. Only a language's own recipe can have been."""
    own = language_recipe(language)
    wider = (
        own_lexicon
        or recipe.repeats
        or not recipe.lengths <= own.lengths
        or not recipe.floor.is_within(own.floor)
    )
    if not recipe.blocked:
        yield "No block list was used, so any word can be a secret."
    elif wider or not recipe.read_through:
        yield (
            f"{'Some of these' if recipe.read_through else 'These'} secrets were filtered but not "
            "read through. Look over jotto dict export before giving them to a class."
        )
