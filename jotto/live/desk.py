"""The teacher's desk: a wall for the class to read, and the buttons that run the room.

Like a player's scene it is one plain value, which `page/desk.js` only draws. It never holds a
guess, or a secret before its round has ended.
"""

from collections.abc import Sequence
from functools import cache

from jotto.formats import Value
from jotto.live.hub import Hub
from jotto.live.network import is_only_here
from jotto.modes import ENGLISH
from jotto.play import events as e
from jotto.scene import company
from jotto.scene.values import Action, Block, Clock, Ink, Line, Person, lines, prose
from jotto.ui import guide, hint_text, narration, rooms
from jotto.ui.qr_code import qr_modules

QUIET_ZONE = 3
ONLY_HERE = "Only this machine can reach that address."


class DeskPupil(Value, frozen=True):
    """A pupil on the wall, with the button that removes them."""

    person: Person
    remove: Action


class SeatRequest(Value, frozen=True):
    """A question that one click answers."""

    text: str
    yes: Action
    no: Action


class Invitation(Value, frozen=True):
    """How to join."""

    address: str
    code: tuple[str, ...]
    """The QR code, a row at a time, with a 1 for each dark module."""
    remarks: tuple[str, ...]


class Desk(Value, frozen=True, kw_only=True):
    """All that the teacher's page shows."""

    title: str
    phase: e.Phase
    headline: str
    invitation: Invitation | None
    clock: Clock | None
    clue: tuple[str, ...]
    progress: str
    pupils: tuple[DeskPupil, ...]
    result: tuple[Block, ...]

    main_action: Action | None
    actions: tuple[Action, ...]
    downloads: tuple[Action, ...]
    requests: tuple[SeatRequest, ...]
    removed: tuple[Action, ...]
    """For each pupil who was removed, the way to let them back."""
    notices: tuple[str, ...]


def desk_of(hub: Hub, urls: Sequence[str], notices: Sequence[str]) -> Desk:
    """Return the desk as the room stands."""
    room = hub.referee.room
    gathered = hub.gathered
    setup = gathered.briefing.setup
    phase = gathered.phase
    is_playing = phase is e.Phase.PLAYING
    rounds_ended = gathered.round - 1 if is_playing else gathered.round
    is_timed = is_playing and gathered.seconds is not None
    clock = Clock(gathered.seconds or 0, not gathered.paused) if is_timed else None
    invitation = None if phase is e.Phase.OVER else _invitation(urls, gathered.locked)
    clue = []
    if is_playing:
        clue = [line for event in room.clue for line in hint_text.sentences(setup, event)]
        clue.append(guide.goal(setup))
    pupils = tuple(_pupil(place, phase) for place in gathered.places)
    title = setup.title
    if setup.dictionary and setup.dictionary != ENGLISH:
        title = setup.dictionary
    return Desk(
        title=title,
        phase=phase,
        headline=_headline(gathered, room.last_round),
        invitation=invitation,
        clock=clock,
        clue=tuple(clue),
        progress=company.room_players(gathered, "").heading,
        pupils=pupils,
        result=tuple(_result(gathered, room.last_round)),
        main_action=_main_action(gathered),
        actions=tuple(_actions(gathered)),
        downloads=DOWNLOADS if rounds_ended else (),
        requests=tuple(_request(hub, name) for name in hub.claims.seats),
        removed=tuple(_letting_in(seat.name, seat.name) for seat in hub.referee.removed),
        notices=tuple(notices),
    )


DOWNLOADS = (
    Action("--report", "Download the report", purpose="Pupils by words, the hardest first"),
    Action("--results", "Download every guess", purpose="A row for each pupil and round"),
)


def _headline(room: e.Gathered, ended: e.RoundEnded | None) -> str:
    if room.phase is e.Phase.GATHERING:
        return "Join the game"
    if ended:
        return f"{rooms.round_name(ended)} is over"
    return f"{rooms.round_name(room)} is paused" if room.paused else rooms.round_name(room)


def _invitation(urls: Sequence[str], is_locked: bool) -> Invitation:
    first, *others = urls
    remarks = [f"On another network: {url.removeprefix('http://')}" for url in others[:2]]
    if is_only_here(first):
        remarks.append(ONLY_HERE)
    if is_locked:
        remarks.insert(0, "The room is locked.")
    return Invitation(first.removeprefix("http://"), _qr_code(first), tuple(remarks))


@cache
def _qr_code(url: str) -> tuple[str, ...]:
    return qr_modules(url, QUIET_ZONE)


def _pupil(place: e.Contestant, phase: e.Phase) -> DeskPupil:
    question = f"Remove {place.name}?"
    consequence = "They leave every screen and file. You can let them back, with their points."
    remove = Action(":kick", "Remove", f":kick {place.name}", "", "", question, consequence)
    return DeskPupil(company.person_of(place, is_gathering=phase is e.Phase.GATHERING), remove)


def _result(room: e.Gathered, ended: e.RoundEnded | None) -> list[Block]:
    """Return what the wall shows of a round that has ended."""
    if not ended:
        return []
    rules = room.briefing.rules
    spelling = ended.gloss.spelling or rules.alphabet.write(ended.secret)
    meanings = map(Line, narration.gloss(spelling, ended.gloss))
    blocks = lines(Line(narration.secret_was(rules, spelling), Ink.GOOD), *meanings)
    blocks += prose(*rooms.verdict(ended))
    blocks += company.hardest(ended)
    return [*blocks, company.standings(ended)]


def _main_action(room: e.Gathered) -> Action | None:
    if room.paused:
        return Action(":pause", "Go on", ":pause")
    if room.phase is e.Phase.GATHERING:
        return Action(":start", "Start", ":start")
    return Action(":start", "Next round", ":start") if room.phase is e.Phase.BETWEEN else None


def _actions(room: e.Gathered) -> list[Action]:
    """Return the desk's buttons, apart from the main one."""
    actions = []
    if room.phase is e.Phase.PLAYING:
        if not room.paused:
            actions.append(Action(":pause", "Pause", ":pause"))
        actions.append(Action(":end", "End the round", ":end", question="End it for everyone?"))
    if room.phase is not e.Phase.OVER:
        actions.append(
            Action(":lock", "Unlock the room" if room.locked else "Lock the room", ":lock")
        )
    warning = "Download the report first, if you want it." if room.round else ""
    question = "Close the room for good?"
    return [*actions, Action(":quit", "Close the room", ":quit", "", "", question, warning)]


def _request(hub: Hub, name: str) -> SeatRequest:
    """Return the question that the teacher is asked when somebody wants a seat."""
    room = hub.referee.room
    shown = room.shown(name)
    text = f"{shown} asks to come back."
    if name in room.present:
        text = f"Another device asks for {shown}'s seat. {shown} is still connected."
    elif any(seat.name == name for seat in hub.referee.seats):
        text = f"Another device asks for {shown}'s seat."
    return SeatRequest(
        text, _letting_in(shown, "Let them in"), Action(":refuse", "No", f":refuse {shown}")
    )


def _letting_in(name: str, label: str) -> Action:
    return Action(":release", label, f":release {name}")
