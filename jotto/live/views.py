"""What a host tells a player: the events for a program, and the scene for a screen.

Every player is sent the same kind of view, whether they use the page, `jotto join` or a program of
their own.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Raw, structs
from msgspec.json import encode

from jotto.engine import Turn
from jotto.live.hosted_game import HostedGame
from jotto.live.protocol import GuestRound
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import Briefing, Update, command_names
from jotto.scene.look import look_of
from jotto.scene.making import SceneMaker
from jotto.scene.stage import Stage
from jotto.scene.values import Look, Scene
from jotto.ui import guide, hint_text, narration, rooms
from jotto.ui.json_lines import Json, event_json, turn_json
from jotto.ui.terminal import table

SCENE_KEYS = Scene.__struct_fields__


class Views:
    """Words the updates of one game. What is the same for many players is worked out once."""

    def __init__(self, game: HostedGame) -> None:
        self._game = game
        self._looks: dict[int, Look] = {}
        self._rules_keys: dict[int, Json] = {}
        """For each length. They are long and sent often, and so are JSON already."""
        self._prompt = lru_cache(maxsize=1000)(self._describe)

    def view(self, update: Update) -> Json:
        """Return an update's view, without its scene."""
        briefing = self._game.briefing
        events = []
        for event in update.events:
            if isinstance(event, e.Gathered | e.Started):
                briefing = event.briefing
            events.append(self._event(event, briefing))
        return {
            "events": Raw(encode(list(filter(None, events)))),
            "prompt": update.prompt and self._prompt(update.prompt),
            "commands": list(dict.fromkeys(command_names(update.commands))),
        }

    def look(self, briefing: Briefing) -> Look:
        length = briefing.rules.length
        if length not in self._looks:
            rules_text = self._game.guide(briefing.setup)
            self._looks[length] = look_of(briefing, self._game.language, rules_text)
        return self._looks[length]

    def _describe(self, prompt: e.Prompt) -> Json:
        label = narration.request(prompt, self._game.briefing.rules)
        return {"wanted": prompt.wanted, "row": prompt.row, "label": label}

    def _event(self, event: e.Event, briefing: Briefing) -> Json | None:
        """Return an event as JSON for a player, with its sentences and any table."""
        setup = briefing.setup
        value = event_json(event, setup)
        if not value:
            return None
        if isinstance(event, e.Gathered | e.Started):
            value |= self._about_the_rules(briefing)
        if isinstance(event, e.Ended):
            value["kept"] = GuestRound.of(event, setup, had_a_clue=self._game.terms.clues)
        if lines := _table(event, setup):
            value["table"] = lines
        return value | _extras(event, setup) | {"say": list(filter(None, _say(event, setup)))}

    def _about_the_rules(self, briefing: Briefing) -> Json:
        setup = briefing.setup
        rules = briefing.rules
        if rules.length not in self._rules_keys:
            look = self.look(briefing)
            keys = {
                "tiles": [{k: v for k, v in structs.asdict(key).items() if v} for key in look.keys],
                "keyboard": list(map(list, look.keyboard)),
                "length": rules.length,
                "jots": rules.jots,
                "phrases": rules.alphabet.spelling.phrases,
                "guide": self._game.guide(setup),
                "giving_up": rooms.cost_of_giving_up(rules, self._game.match),
                "example": _example(briefing),
            }
            self._rules_keys[rules.length] = {k: Raw(encode(v)) for k, v in keys.items()}
        return self._rules_keys[rules.length]


class Screen:
    """One player's scene, as the host follows it for them."""

    def __init__(self, views: Views, name: str, seen: str) -> None:
        self.stage = Stage(you=name, seen=seen)
        self._maker = SceneMaker(self.stage, views.look)
        self._sent: tuple[object, ...] = ()

    def changes(self, update: Update) -> Json:
        """Follow an update, and return the parts of the scene that it has changed."""
        self.stage.take(update)
        before = self._sent
        self._sent = structs.astuple(self._maker.scene())
        if not before:
            return dict(zip(SCENE_KEYS, self._sent, strict=True))
        parts = zip(SCENE_KEYS, before, self._sent, strict=True)
        return {key: new for key, old, new in parts if new is not old and new != old}


def _extras(event: e.Event, setup: Setup) -> Json:
    """Return the keys that a program's view has beyond those of `--json`."""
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
    """Return the sentences that a terminal prints for an event."""
    rules = setup.rules
    match event:
        case e.Gathered():  # A player has a clock of their own, which runs.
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
    return narration.sentences(setup, event, saved=False)


def _table(event: e.Event, setup: Setup) -> list[str]:
    """Return the lines in columns that a terminal prints for an event."""
    match event:
        case e.Scored(row, turn, breaker):
            return _named(breaker, hint_text.rows(setup.rules, [turn], first=row))
        case e.Started(turns=turns, breaker=breaker) | e.Recap(turns, breaker):
            return _named(breaker, hint_text.rows(setup.rules, turns))
        case e.Helped(commands):
            return table(["", ""], commands.items())[1:]
        case e.Ended(standing=e.Standing() as standing) if standing.results:
            return ["", *narration.scoreboard(standing)]
        case e.RoundEnded():
            return ["", *rooms.standings(event), ""]
    return []


def _named(breaker: str, rows: list[str]) -> list[str]:
    return [f"{breaker} {row}" for row in rows] if breaker else rows


def _example(briefing: Briefing) -> Json:
    rules, (secret, *guesses) = briefing.rules, briefing.examples
    turns = [Turn(guess, rules.reply(secret, guess)) for guess in guesses]
    return {"secret": secret, "turns": [turn_json(rules, *each) for each in enumerate(turns, 1)]}
