"""An update as the page takes it: with every word and colour, so that the page holds no rule."""

from rich.color import Color

from jotto.engine import Turn
from jotto.modes import Mode, Setup
from jotto.play import events as e
from jotto.play.events import Briefing, Update, command_names
from jotto.ui import guide, narration, pegs, rooms
from jotto.ui.json_lines import Json, event_json, turn_json

QWERTY = "qwertyuiop", "asdfghjkl", "zxcvbnm"
KEYS_IN_A_ROW = 10
PEGS_IN_A_ROW = 6


class PageView:
    def __init__(self, briefing: Briefing) -> None:
        self._setup = setup = briefing.setup
        self._board: Json = {
            "tiles": [_tile(setup, symbol) for symbol in setup.rules.alphabet.symbols],
            "keyboard": _keyboard(setup),
            "length": setup.rules.length,
            "jots": setup.rules.jots,
            "phrases": setup.rules.alphabet.spelling.phrases,
            "guide": [guide.goal(setup), *guide.scoring(setup)],
            "example": _example(briefing),
        }

    def view(self, update: Update) -> Json:
        return {
            "events": list(filter(None, map(self._event, update.events))),
            "prompt": update.prompt and self._prompt(update.prompt),
            "commands": list(dict.fromkeys(command_names(update.commands))),
        }

    def _event(self, event: e.Event) -> Json | None:
        if not (value := event_json(event, self._setup)):
            return None
        board = self._board if isinstance(event, e.Gathered | e.Started) else {}
        if isinstance(event, e.Started) and event.breaks:
            value["parts"] = guide.parts(event.breaks)[0]
        if isinstance(event, e.RoundEnded):
            ranks = {place.name: rank for rank, place in rooms.ranked(event)}
            value |= {"ranks": ranks, "verdict": rooms.verdict(event)}
        return value | board | {"say": list(filter(None, self._say(event)))}

    def _prompt(self, prompt: e.Prompt) -> Json:
        label = narration.request(prompt, self._setup.rules)
        return {"wanted": prompt.wanted, "row": prompt.row, "label": label}

    def _say(self, event: e.Event) -> list[str]:
        setup, rules = self._setup, self._setup.rules
        match event:
            case e.Started(standing=standing):
                heading = (
                    narration.round_heading(event, standing) if standing else guide.goal(setup)
                )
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
                return narration.sentences(setup, event.replace(command=""), saved=False)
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
    """The familiar layout where the letters include a to z, and otherwise rows of even length."""
    symbols = setup.rules.alphabet.symbols
    rows = QWERTY if setup.mode is Mode.WORD and set("".join(QWERTY)) <= set(symbols) else ()
    rest = [symbol for symbol in symbols if symbol not in "".join(rows)]
    most = KEYS_IN_A_ROW if setup.mode is Mode.WORD or len(rest) > 16 else PEGS_IN_A_ROW
    count = -(-len(rest) // most)
    each = -(-len(rest) // count) if rest else 1
    return [*map(list, rows), *(rest[at : at + each] for at in range(0, len(rest), each))]
