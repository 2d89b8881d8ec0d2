"""The forms on the home menu that join a game and host a room."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from jotto.engine import InputError
from jotto.files import expanded
from jotto.live.client import RemoteSession
from jotto.live.guest_table import GuestTable
from jotto.live.rounds import Terms, plan_rounds
from jotto.modes import Mode
from jotto.scene.forms import Form, WordFileForm
from jotto.scene.menus import SWITCH, Item, Leaving, Option, Player, Step, attribute, named

if TYPE_CHECKING:
    from jotto.live.hosting import Hosting
    from jotto.live.opening import Opener

ROUNDS = named(*range(1, 11), 15, 20)
WHOLE_LIST = 0
MINUTES = {0: "no clock", **named(1, 2, 3, 4, 5, 10, 15)}


class JoinForm(Form):
    title = "join a game"

    def __init__(self, player: Player, join: Callable[[str, str], RemoteSession]) -> None:
        super().__init__(player)
        self._join_as = join
        self.address = ""
        self.you = self.lobby.settings.name or ""

    def settings(self) -> list[Option]:
        return [
            attribute(self, "address", "Address", {}, "As the host's screen shows it."),
            attribute(self, "you", "Your name", {}, "What the other players see."),
        ]

    def afterwards(self) -> list[Option]:
        item = Item("Join", about="Take a seat, or return to yours.", busy="Calling the host.")
        return [Option(item, self._join)]

    def _join(self) -> Step:
        if not (self.address and self.you):
            raise InputError("Give the address and your name first.")
        return GuestTable(self._join_as(self.address, self.you))


class HostForm(WordFileForm):
    """The form that opens a room, so that any trouble is shown on it.

    The room then runs outside the screen.
    """

    title = "host a room"
    in_sight = ("dictionary",)
    rounds = 1
    minutes = 0
    clues = False
    results = ""
    report = ""

    @property
    def is_the_whole_list(self) -> bool:
        return self.rounds == WHOLE_LIST and self.mode is Mode.WORD

    def load(self) -> None:
        super().load()
        self.left_out = ("guess_repeats", "strict", "any_word")

    def actions(self) -> list[Option]:
        about = "Players join in a browser. Keep to a home or school network."
        again = "The room that was last left unfinished, with its players and points."
        return [
            Option(Item("Open the room", about=about), self._open_a_new_room),
            Option(Item("Go on with the last", about=again), self._open_the_last_room),
        ]

    def settings(self) -> list[Option]:
        is_word = self.mode is Mode.WORD
        if not is_word and self.rounds == WHOLE_LIST:
            self.rounds = 1
        rounds = {WHOLE_LIST: "the whole list", **ROUNDS} if is_word else ROUNDS
        own = [
            attribute(self, "rounds", "Rounds", rounds, "The whole list has every length."),
            attribute(self, "minutes", "Minutes", MINUTES, "For each round."),
        ]
        if is_word:
            own.append(attribute(self, "clues", "Clues", SWITCH, "The meaning is the prompt."))
        return [*own, *super().settings()]

    def rare_rules(self) -> list[Option]:
        rules = super().rare_rules()
        if self.is_the_whole_list:
            rules = [rule for rule in rules if rule.item.label not in ("Length", "Level")]
        return [
            attribute(self, "report", "Report file", {}, "A CSV of players by words."),
            attribute(self, "results", "Results file", {}, "A CSV with every player's rows."),
            *rules,
        ]

    def _open_a_new_room(self) -> Step:
        terms = Terms(
            rounds=self.rounds or None,
            seconds=60 * self.minutes or None,
            whole_list=self.is_the_whole_list,
            clues=self.clues and self.mode is Mode.WORD,
        )
        options = self.options
        if terms.whole_list:
            options = replace(options, length=None, level=None)
        rounds = plan_rounds(self.lobby.library, self.mode, options, terms)
        return _running(self._opener().fresh(rounds), rounds.remarks)

    def _open_the_last_room(self) -> Step:
        return _running(self._opener().latest(match=False), ())

    def _opener(self) -> "Opener":
        from jotto.live.opening import Opener

        names = {"--results": self.results, "--report": self.report}
        files = {option: expanded(name).absolute() for option, name in names.items() if name}
        return Opener(self.lobby.library, files=files, save=self.lobby.save)


def _running(hosting: "Hosting", remarks: Iterable[str]) -> Leaving:
    from jotto.live.host_lines import run_room

    return Leaving(partial(run_room, hosting, remarks, opens_the_desk=True))
