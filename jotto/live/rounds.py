"""What a host asks for, and the rules and secrets of the rounds that come of it."""

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from jotto.engine import InputError, Match, Rules, RulesError, Spelling
from jotto.engine.match import MAX_ROUNDS
from jotto.english import command_line, counted
from jotto.formats import Value
from jotto.lobby import MATCH_LIMITS
from jotto.modes import Mode, Options, Setup
from jotto.play.library import Library, WholeList

MOST_MINUTES = 600


class Terms(Value, frozen=True, kw_only=True):
    """What the command asked for, apart from the rules."""

    rounds: int | None = None
    """By default one for each chosen secret, or for each word of a whole list."""
    chosen: tuple[str, ...] = ()
    seconds: float | None = None
    whole_list: bool = False
    clues: bool = False
    any_name: bool = False
    host: str = ""
    """The host's name as a player. Only a match has one."""
    manual: bool = False
    race: bool = False

    @property
    def as_in_study(self) -> bool:
        """Whether any attempt is scored, and a missing accent or an article is forgiven."""
        return self.whole_list or self.clues

    def match(self, players: tuple[str, ...]) -> Match:
        return Match(players, self.rounds or 0, manual=self.manual, race=self.race)


class Rounds(NamedTuple):
    """The rules and the secrets of every round."""

    terms: Terms
    setups: Mapping[int, Setup]
    """The rules for each length."""
    secrets: tuple[str, ...] = ()
    """A match has none, since its players make them."""
    remarks: tuple[str, ...] = ()

    def setup(self, number: int = 1) -> Setup:
        return self.setups[len(self.secrets[number - 1]) if self.secrets else min(self.setups)]


def plan_rounds(library: Library, mode: Mode, options: Options, terms: Terms) -> Rounds:
    """Settle the rules and draw the secrets for what a host has asked for."""
    if terms.as_in_study and mode is not Mode.WORD:
        raise RulesError(f"--all and --clues are for words. Leave them out of {mode} mode.")
    if terms.whole_list:
        return _whole_list(library, options, terms)
    usual = library.set_up(mode, options)
    setups = {usual.rules.length: usual}
    chosen = []
    for text in terms.chosen:
        length = _length_of(text, usual.rules) if mode is Mode.WORD else usual.rules.length
        length = options.length or length
        if length not in setups:
            setups[length] = library.set_up(mode, replace(options, length=length))
        chosen.append(setups[length].rules.read_secret(text))
    dictionary = library.dictionary_of(usual)
    # Without a language behind a list, a player would have no word to begin with.
    if terms.as_in_study or (dictionary and dictionary.manifest.has_few_guesses):
        setups = _taking_any_letters(setups, options)
    if terms.host:
        (setup,) = setups.values()
        rules = replace(setup.rules, limit=setup.rules.limit or MATCH_LIMITS[mode])
        return Rounds(terms, {rules.length: replace(setup, rules=rules)}, (), usual.remarks)
    terms = _counted(terms, max(1, len(chosen)))
    secrets = draw_secrets(usual.rules, terms.rounds or 0, chosen)
    return Rounds(terms, setups, secrets, _fit_for_a_class(usual.remarks, secrets, usual))


def _whole_list(library: Library, options: Options, terms: Terms) -> Rounds:
    """Plan a round for each word of a list, with any chosen ones first."""
    words = WholeList(library.open(options), options)
    first = words.setups(len(words.secrets[0]))
    chosen = []
    for text in terms.chosen:
        chosen.append(words.setups(_length_of(text, first.rules)).rules.read_secret(text))
    others = [word for word in words.secrets if word not in chosen]
    count = len(chosen) + len(others)
    if terms.rounds is None and count > MAX_ROUNDS:
        raise RulesError(
            f"The list has {count:,} words, and a room has {MAX_ROUNDS} rounds at most. "
            "Say how many to play with --rounds."
        )
    terms = _counted(terms, count)
    drawn = random.SystemRandom().sample(others, min(terms.rounds or 0, count) - len(chosen))
    setups = {length: words.setups(length) for length in set(map(len, chosen + others))}
    secrets = *chosen, *drawn
    remarks = _fit_for_a_class(words.dictionary.remarks, secrets, first)
    return Rounds(terms, _taking_any_letters(setups, options), secrets, remarks)


def _fit_for_a_class(
    remarks: Sequence[str], secrets: Sequence[str], setup: Setup
) -> tuple[str, ...]:
    """Hold back any remark on a word file that names a secret, since the host's screen is on the
    wall.
    """
    bare = Spelling(fold_accents=True, phrases=True).normalise
    safe = [each for each in remarks if not any(bare(secret) in bare(each) for secret in secrets)]
    command = command_line("jotto", "dict", "show", setup.path)
    unshown = [f"For a remark that names a secret, run: {command}"]
    return *safe, *(unshown if len(safe) < len(remarks) else ())


def _taking_any_letters(setups: dict[int, Setup], options: Options) -> dict[int, Setup]:
    """Let any letters be a guess, unless the host has said otherwise.

    A mistyped secret has been refused by now.
    """
    any_word = options.any_word is not False
    return {n: replace(x, rules=replace(x.rules, any_word=any_word)) for n, x in setups.items()}


def _counted(terms: Terms, usual: int) -> Terms:
    """Return the terms with their number of rounds, or raise RulesError if it will not do."""
    rounds = usual if terms.rounds is None else terms.rounds
    if not 1 <= rounds <= MAX_ROUNDS:
        raise RulesError(f"A room has 1 to {MAX_ROUNDS} rounds, not {rounds}.")
    if len(terms.chosen) > rounds:
        raise RulesError(f"There are {len(terms.chosen)} secrets for {counted(rounds, 'round')}.")
    return terms.replace(rounds=rounds)


def _length_of(word: str, rules: Rules) -> int:
    """Return a word's length in tiles.

    The usual one is tried first, since only a dictionary knows that ss is one letter.
    """
    with suppress(InputError):
        return len(rules.read_code(word))
    with suppress(InputError):
        return len(rules.alphabet.read(word)) or rules.length
    return rules.length


def draw_secrets(rules: Rules, rounds: int, chosen: Sequence[str] = ()) -> tuple[str, ...]:
    """Return a secret for each round, with the chosen ones first. None is drawn twice."""
    secrets = list(chosen)
    taken = {secret for secret in secrets if len(secret) == rules.length}
    if rules.vocabulary:
        words = [word for word in rules.vocabulary.secrets if word not in taken]
        available = len(words)
    else:
        words = []
        available = rules.secret_count - len(taken)
    if rounds - len(secrets) > available:
        whole = ", or --all for the words of every length" if rules.vocabulary else ""
        raise RulesError(
            f"These rules have {counted(rules.secret_count, 'secret')}, which is too few for "
            f"{rounds} rounds. Give fewer --rounds{whole}."
        )
    if words:
        secrets += random.SystemRandom().sample(words, rounds - len(secrets))
    while len(secrets) < rounds:
        drawn = rules.draw()
        if drawn not in secrets:
            secrets.append(drawn)
    return tuple(secrets)
