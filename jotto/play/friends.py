"""Challenges between friends: whether a try is the first, their replies, and who is ahead."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from jotto.engine import InputError, Outcome
from jotto.names import other_names, same_name
from jotto.records import PAUSED, Attempt, GameRecord, Origin, id_from, new_id
from jotto.store.archive import Archive
from jotto.store.players import is_same_game


class HeadToHead(NamedTuple):
    """The nth challenge that each set the other makes a round, which the better game wins."""

    name: str
    theirs: tuple[GameRecord, ...]
    """Their games of the player's challenges, oldest first."""
    yours: tuple[GameRecord, ...]

    @property
    def won(self) -> int:
        return sum(_cost(own) < _cost(other) for own, other in self._rounds)

    @property
    def lost(self) -> int:
        return sum(_cost(own) > _cost(other) for own, other in self._rounds)

    @property
    def drawn(self) -> int:
        return len(self._rounds) - self.won - self.lost

    @property
    def _rounds(self) -> list[tuple[GameRecord, GameRecord]]:
        return list(zip(self.yours, self.theirs, strict=False))


class Reply(NamedTuple):
    """A reply that has been opened."""

    game: GameRecord
    is_new: bool = False
    kept: bool = False
    head_to_head: HeadToHead | None = None
    trouble: str = ""
    """Why it could not be kept."""

    @property
    def counts(self) -> bool:
        score = self.head_to_head
        return bool(score and any(game.id == self.game.id for game in score.theirs))


def _cost(game: GameRecord) -> tuple[bool, bool, int]:
    """Solving comes first, then doing without hints, and then the fewer guesses."""
    if game.outcome != Outcome.SOLVED:
        return True, True, 0
    return False, bool(game.hints), game.guesses


def _sender(game: GameRecord) -> str:
    return game.challenge.sender if game.challenge else ""


def _with_terms(game: GameRecord, **changes: Any) -> GameRecord:
    return replace(game, challenge=game.challenge and game.challenge._replace(**changes))


def signed(game: GameRecord, player: str) -> GameRecord:
    """A game that is no challenge stays as it is."""
    return _with_terms(game, player=player)


def _same_challenge(game: GameRecord, known: Sequence[GameRecord]) -> list[GameRecord]:
    """Two friends may hit on one secret, and to say so would give it away."""
    return [each for each in known if not other_names(_sender(each), _sender(game))]


def unfinished_try(game: GameRecord, known: Sequence[GameRecord]) -> GameRecord | None:
    """The player's own first try at the same challenge, if it is still going."""
    own = (each for each in _same_challenge(game, known) if each.origin is Origin.CHALLENGE)
    return next((each for each in own if each.outcome == PAUSED), None)


def next_try(game: GameRecord, known: Sequence[GameRecord], player: str, save: bool) -> GameRecord:
    """`known` are anyone's games of it that are here, any of which may have shown the secret."""
    if _same_challenge(game, known):
        game = replace(game, id=new_id(), origin=Origin.CHOSEN)
        return _with_terms(game, player=player, attempt=Attempt.AGAIN)
    if known:
        game = replace(game, id=id_from(game.id, _sender(game).casefold()))
    return _with_terms(game, player=player, attempt=Attempt.FIRST if save else Attempt.UNSAVED)


def keep_reply(archive: Archive, game: GameRecord, name: str, me: str, save: bool) -> Reply:
    """`name` is what to call the friend, in place of what the reply says."""
    known = archive.challenges(game.challenge.id if game.challenge else "")
    if own := unfinished_try(game, known):
        raise InputError(
            "That reply would give away a challenge that you have not finished. "
            f"Play on first: jotto resume {own.id}"
        )
    copy = next((each for each in known if is_same_game(game, each)), None)
    here = copy and archive.load(copy.id)
    if copy and copy.origin is not Origin.FRIEND:
        return Reply(copy, kept=True)
    if here and here.record.outcome != PAUSED:
        game = here.record.games[0]
    elif copy:
        game = replace(game, id=copy.id, started=copy.started)
    game = signed(game, name or game.player or (copy.player if copy else ""))
    if save and not (here and here.record == game):
        archive.adopt(game, here.revision if here else 0)
    score = (each for each in head_to_heads(archive, me) if same_name(each.name, game.player))
    return Reply(game, not copy, save or bool(copy), next(score, None))


def head_to_heads(archive: Archive, me: str) -> list[HeadToHead]:
    """One for each friend who has a name, the latest played first."""
    theirs: dict[str, list[GameRecord]] = defaultdict(list)
    yours: dict[str, list[GameRecord]] = defaultdict(list)
    names: dict[str, str] = {}
    for game in _first_tries(archive, me):
        is_theirs = game.origin is Origin.FRIEND
        friend = game.player if is_theirs else _sender(game)
        if friend and not same_name(friend, me):
            key = friend.casefold()
            (theirs if is_theirs else yours)[key].append(game)
            names[key] = names.pop(key, friend)
    return [
        HeadToHead(name, tuple(theirs[key]), tuple(yours[key]))
        for key, name in reversed(names.items())
    ]


def _first_tries(archive: Archive, me: str) -> list[GameRecord]:
    """The player's own, and friends' at the player's challenges."""
    first: dict[object, GameRecord] = {}
    sent, aside = archive.sent(), archive.set_aside_ids()
    for game in archive.challenges():
        if not (challenge := game.challenge) or challenge.attempt is Attempt.AGAIN:
            continue
        if game.origin is not Origin.FRIEND:
            first[game.id] = game
        elif challenge.id in sent or not other_names(challenge.sender, me):
            # Their later game of one challenge is no first try, whatever its code says.
            first.setdefault((challenge.id, game.player.casefold()), game)
    return [game for game in first.values() if game.outcome != PAUSED and game.id not in aside]
