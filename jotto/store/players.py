"""Telling whose game of a challenge an imported one is, so that each player's stays apart."""

from collections import defaultdict
from dataclasses import replace

from jotto.names import other_names, same_name
from jotto.records import PAUSED, Challenge, GameRecord, Origin, id_from
from jotto.store.archive import Archive


class Players:
    """An export is taken for the player's own, unless something shows that it is not."""

    def __init__(self, archive: Archive, me: str, friend: str) -> None:
        self._me, self._friend, self._sent = me, friend, archive.sent()
        self._games: dict[str, list[GameRecord]] = defaultdict(list)
        for game in archive.challenges():
            self._games[game.challenge.id if game.challenge else ""].append(game)

    def filed(self, game: GameRecord) -> GameRecord:
        """The game under the id and the origin that it has, or is to have, here."""
        if not (challenge := game.challenge):
            return game
        known = self._games[challenge.id]
        if copy := next((each for each in known if is_same_game(game, each)), None):
            return self._as_copy(game, copy, copy.challenge or challenge)
        apart = id_from(challenge.id, game.started.timestamp())
        if game.origin is not Origin.FRIEND and self._is_a_friends(game, challenge):
            challenge = challenge._replace(player=self._friend or challenge.player)
            game = replace(game, id=apart, origin=Origin.FRIEND, challenge=challenge)
        elif any(x.id == game.id and Origin.FRIEND in (x.origin, game.origin) for x in known):
            game = replace(game, id=apart)
        known.append(game)
        return game

    def _as_copy(self, game: GameRecord, copy: GameRecord, here: Challenge) -> GameRecord:
        is_anothers = game.origin is Origin.FRIEND or same_name(here.player, self._me)
        friend = "" if is_anothers else self._friend
        player = friend or here.player or game.player
        return replace(
            game,
            id=copy.id,
            origin=Origin.FRIEND if friend else copy.origin,
            challenge=here._replace(player=player),
        )

    def _is_a_friends(self, game: GameRecord, challenge: Challenge) -> bool:
        if self._friend or other_names(challenge.player, self._me):
            return True
        if same_name(challenge.player, self._me):
            return False
        taken = any(each.id == game.id for each in self._games[challenge.id])
        return taken or challenge.id in self._sent or same_name(challenge.sender, self._me)


def is_same_game(one: GameRecord, other: GameRecord) -> bool:
    """Whether both are one player's one go at a challenge, however far each has got."""
    if not (one.challenge and other.challenge and one.challenge.id == other.challenge.id):
        return False
    if one.started.microsecond and other.started.microsecond:
        return one.started == other.started
    if one.id == other.id and one.origin is other.origin is Origin.FRIEND:
        return True
    # A reply has only the second, in which several of a class may have begun.
    shorter, longer = sorted((one, other), key=lambda game: game.guesses)
    rows = longer.turns[: shorter.guesses] if shorter.outcome == PAUSED else longer.turns
    return (
        one.started.replace(microsecond=0) == other.started.replace(microsecond=0)
        and rows == shorter.turns
        and one.challenge.attempt is other.challenge.attempt
        and not other_names(one.challenge.player, other.challenge.player)
    )
