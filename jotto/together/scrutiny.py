"""Holds a host's updates against its own rules and earlier words, which the views rely on."""

import re
from collections.abc import Iterable, Sequence

from jotto.engine import Feedback, Rules, Turn
from jotto.engine.match import MAX_NAME
from jotto.engine.steps import Fact, Step
from jotto.modes import Mode
from jotto.play import events as e
from jotto.play.briefing import Briefing
from jotto.play.update import Update, command_names
from jotto.together.wire import MOST_ITEMS, WireError, check_commands

NOUNS = {Mode.WORD: ["letter"], Mode.NUMBER: ["digit", "symbol"], Mode.COLOUR: ["colour"]}
PROMPTS = set(e.Wanted) - {e.Wanted.TURN, e.Wanted.ANSWER}


class Scrutiny:
    def __init__(self) -> None:
        self.briefing: Briefing | None = None
        self.rows: dict[str, int] = {}
        """By codebreaker, how many have been played. Only a race has two."""
        self._race = False

    @property
    def rules(self) -> Rules:
        if not self.briefing:
            raise WireError("a move before the rules")
        return self.briefing.rules

    def check(self, update: Update) -> None:
        """Raises WireError."""
        for event in update.events:
            self._check_round(event)
            self._check_aid(event, update)
            self._check_result(event)
        rules = self.rules
        if prompt := update.prompt:
            _require(prompt.wanted in PROMPTS and len(prompt.player) <= MAX_NAME, "the prompt")
            _require(prompt.wanted is e.Wanted.NOTHING or self.rows, "a prompt before a round")
            _codes(rules, [] if prompt.guess is None else [prompt.guess])

    def _check_round(self, event: e.Event) -> None:
        match event:
            case e.Gathered():
                self._brief(event.briefing)
                _places(event.places)
            case e.Started():
                self._brief(event.briefing)
                self._start(event)
            case e.Guessed(_, guess, breaker):
                self._rows_of(breaker)
                _codes(self.rules, [guess])
            case e.Scored(row, turn, breaker):
                most = self.rules.limit or MOST_ITEMS
                _require(row == self._rows_of(breaker) + 1 <= most, "a row out of order")
                _turns(self.rules, [turn])
                self.rows[breaker] = row
            case e.Recap(turns, breaker):
                self._rows_of(breaker)
                _turns(self.rules, turns)
            case _:
                _require(self.briefing, "a move before the rules")

    def _check_aid(self, event: e.Event, update: Update) -> None:
        rules = self.rules
        match event:
            case e.Refused():
                _codes(rules, event.suggestions)
                _require(event.command in ("", *command_names(update.commands)), "a command")
            case e.Hinted(reasoning=e.Reasoning() as reasoning) | e.Explained(reasoning):
                _facts(rules, [*filter(None, [reasoning.wrong]), *_step_facts(reasoning.steps)])
                _require(0 not in reasoning.rows, "a row")
            case e.Tried(code, _, ruled_out):
                _symbols(rules, code + ruled_out)
            case e.Marked(notes, proven, _, breaker):
                rows, places = range(1, self._rows_of(breaker) + 1), range(1, rules.length + 1)
                _symbols(rules, [*notes.marks, *proven, *(symbol for symbol, _ in notes.places)])
                _require(all(at in places for _, at in (*notes.places, *notes.tiles)), "a place")
                _require(all(row in rows for row, _ in notes.tiles), "a row")
            case e.Helped(commands):
                check_commands(commands)

    def _check_result(self, event: e.Event) -> None:
        rules = self.rules
        match event:
            case e.Ended():
                _require(len(event.turns) == self._rows_of(event.breaker), "the rows")
                _require(len(event.maker) <= MAX_NAME, "a name")
                _turns(rules, event.turns)
                _codes(rules, [] if event.secret is None else [event.secret])
                for row, right in event.corrections.items():
                    _require(1 <= row <= len(event.turns) and _can_be(rules, right), "a correction")
                _standing(event.standing)
            case e.MatchEnded(standing, winner):
                _standing(standing)
                _require(winner in (None, *standing.match.players), "the winner")
            case e.RoundEnded():
                _places(event.places)
                _codes(rules, [event.secret])

    def _brief(self, briefing: Briefing) -> None:
        """A room keeps its rules, so that rows on the table stay good."""
        setup, alphabet = briefing.setup, briefing.rules.alphabet
        _require(not self.briefing or self.briefing.setup == setup, "a change of rules")
        _require(alphabet.noun in NOUNS[setup.mode], "the alphabet")
        _require(bool(alphabet.names) == (setup.mode is Mode.COLOUR), "the alphabet")
        _require(all(re.fullmatch("[a-z]{1,20}", name) for name in alphabet.names), "the alphabet")
        _require(1 <= len(briefing.examples) <= 5, "the examples")
        _codes(briefing.rules, briefing.examples)
        self.briefing = briefing

    def _start(self, event: e.Started) -> None:
        _require(max(len(event.maker), len(event.breaker)) <= MAX_NAME, "a name")
        _turns(self.rules, event.turns)
        _standing(event.standing)
        race = bool(event.standing and event.standing.match.race)
        if event.standing:
            _require({event.maker, event.breaker} == set(event.standing.match.players), "a name")
        _require(not self.rows or race == self._race, "a change of rules")
        self.rows = {**(self.rows if race else {}), event.breaker: len(event.turns)}
        self._race = race
        _require(len(self.rows) <= 2, "a third player")

    def _rows_of(self, breaker: str) -> int:
        _require(breaker in self.rows, "a move outside a round")
        return self.rows[breaker]


def _require(condition: object, what: str) -> None:
    if not condition:
        raise WireError(what)


def _symbols(rules: Rules, symbols: Iterable[str]) -> None:
    _require(set(symbols) <= set(rules.alphabet.symbols), "a symbol")


def _codes(rules: Rules, codes: Sequence[str]) -> None:
    _require(all(len(code) == rules.length for code in codes), "a code")
    _symbols(rules, "".join(codes))


def _can_be(rules: Rules, feedback: Feedback) -> bool:
    return feedback.jots <= rules.length


def _turns(rules: Rules, turns: Sequence[Turn]) -> None:
    _require(len(turns) <= (rules.limit or MOST_ITEMS), "the rows")
    _codes(rules, [turn.guess for turn in turns])
    _require(all(_can_be(rules, turn.feedback) for turn in turns), "feedback")


def _step_facts(steps: Iterable[Step]) -> Iterable[Fact]:
    for step in steps:
        yield from (*step.facts, *filter(None, [step.suppose]), *_step_facts(step.steps))


def _facts(rules: Rules, facts: Iterable[Fact]) -> None:
    _symbols(rules, [fact.symbol for fact in facts])


def _places(places: Sequence[e.Place]) -> None:
    _require(all(0 < len(place.name) <= MAX_NAME for place in places), "a name")


def _standing(standing: e.Standing | None) -> None:
    if not standing:
        return
    players = set(standing.match.players)
    _require(set(standing.points) == players, "the points")
    for result in standing.results:
        _require(set(result.points) == {result.maker, result.breaker} == players, "the points")
