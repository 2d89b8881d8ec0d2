"""An update as the page takes it: with every word and colour, so that the page holds no rule."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Raw
from msgspec.json import encode
from rich.color import Color

from jotto.engine import Turn
from jotto.live.hosted_game import HostedGame
from jotto.modes import Mode, Setup
from jotto.play import events as e
from jotto.play.events import Briefing, Update, command_names
from jotto.ui import guide, narration, pegs, rooms
from jotto.ui.json_lines import Json, event_json, turn_json
from jotto.ui.keyboards import as_on_a_keyboard, in_order

KEYS_IN_A_ROW = 10
PEGS_IN_A_ROW = 6


class PageView:
    def __init__(self, game: HostedGame) -> None:
        self._game = game
        self._looks: dict[int, Json] = {}
        """For each length. They are long and sent often, and so are JSON already."""
        self._prompt = lru_cache(maxsize=1000)(self._describe)

    def view(self, update: Update) -> Json:
        briefing, events = self._game.briefing, []
        for event in update.events:
            if isinstance(event, e.Gathered | e.Started):
                briefing = event.briefing
            events.append(self._event(event, briefing))
        return {
            "events": list(filter(None, events)),
            "prompt": update.prompt and self._prompt(update.prompt),
            "commands": list(dict.fromkeys(command_names(update.commands))),
        }

    def _describe(self, prompt: e.Prompt) -> Json:
        label = narration.request(prompt, self._game.briefing.rules)
        return {"wanted": prompt.wanted, "row": prompt.row, "label": label}

    def _event(self, event: e.Event, briefing: Briefing) -> Json | None:
        setup = briefing.setup
        if not (value := event_json(event, setup)):
            return None
        look = self._look(briefing) if isinstance(event, e.Gathered | e.Started) else {}
        say = list(filter(None, _say(event, setup)))
        return value | look | _extras(event, setup) | {"say": say}

    def _look(self, briefing: Briefing) -> Json:
        setup, rules = briefing.setup, briefing.rules
        if rules.length not in self._looks:
            how = self._game.guide(setup)
            look = {
                "tiles": [_tile(setup, symbol) for symbol in rules.alphabet.symbols],
                "keyboard": _keyboard(setup),
                "length": rules.length,
                "jots": rules.jots,
                "phrases": rules.alphabet.spelling.phrases,
                "guide": how.rules,
                "giving_up": how.giving_up,
                "example": _example(briefing),
            }
            self._looks[rules.length] = {key: Raw(encode(value)) for key, value in look.items()}
        return self._looks[rules.length]


def _extras(event: e.Event, setup: Setup) -> Json:
    match event:
        case e.Started():
            parts = {"parts": guide.parts(event.breaks)[0]} if event.breaks else {}
            tasks = {"tasks": rooms.tasks(setup, event)} if event.standing else {}
            return {"out": _shown_out(event.turns), **parts, **tasks}
        case e.Scored():
            return {"out": _shown_out([event.turn])}
        case e.RoundEnded():
            return {
                "ranks": {place.name: rank for rank, place in rooms.ranked(event)},
                "verdict": rooms.verdict(event),
                "hard_words": rooms.hardest(event) if event.round == event.rounds else [],
            }
    return {}


def _shown_out(turns: Iterable[Turn]) -> str:
    return "".join(guess for guess, feedback in turns if not feedback.jots)


def _say(event: e.Event, setup: Setup) -> list[str]:
    rules = setup.rules
    match event:
        case e.Gathered():  # The page has a clock of its own, which runs.
            event = event.replace(seconds=None)
        case e.Started(standing=standing):
            heading = narration.round_heading(event, standing) if standing else guide.goal(setup)
            return [heading, *guide.parts(event.breaks)]
        case e.Scored(row, turn, breaker, anagram):
            names = rules.alphabet.names and " ".join(map(rules.alphabet.name, turn.guess))
            whose = f"{breaker}, row" if breaker else "Row"
            guess = names or rules.alphabet.write(turn.guess)
            scored = f"{whose} {row}, {guess}: {rules.describe(turn.feedback)}."
            return [scored, narration.ANAGRAM] if anagram else [scored]
        case e.Ended(standing=None):
            return narration.verdict(rules, event)
        case e.Refused():
            event = event.replace(command="")
    return narration.sentences(setup, event, saved=False)


def _example(briefing: Briefing) -> Json:
    rules, (secret, *guesses) = briefing.rules, briefing.examples
    turns = [Turn(guess, rules.reply(secret, guess)) for guess in guesses]
    return {"secret": secret, "turns": [turn_json(rules, *each) for each in enumerate(turns, 1)]}


def _tile(setup: Setup, symbol: str) -> Json:
    alphabet = setup.rules.alphabet
    label = alphabet.spelling.capital(symbol) if setup.mode is Mode.WORD else symbol
    tile: Json = {"symbol": symbol, "label": label, "name": alphabet.name(symbol)}
    if setup.mode is not Mode.COLOUR:
        return tile
    colour, ink = (Color.from_ansi(each).get_truecolor().hex for each in pegs.paint(symbol))
    return tile | {"colour": colour, "ink": ink}


def _keyboard(setup: Setup) -> list[list[str]]:
    symbols, is_word = setup.rules.alphabet.symbols, setup.mode is Mode.WORD
    familiar = as_on_a_keyboard(symbols) if is_word else []
    most = KEYS_IN_A_ROW if is_word or len(symbols) > 16 else PEGS_IN_A_ROW
    return list(map(list, familiar or in_order(symbols, most)))
