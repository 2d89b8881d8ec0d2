"""What is to be hosted, and finding it again after its host was stopped."""

import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from jotto.engine import InputError, Match, Pool
from jotto.modes import Setup
from jotto.play.library import Library
from jotto.play.live.duel import Duel
from jotto.play.live.room import Room
from jotto.play.live.venue import Venue
from jotto.records import ID_SYMBOLS, chosen_pool
from jotto.store.database import StorageError, UnusableFileError
from jotto.store.documents import write_setup
from jotto.store.rooms import RoomFile, left_rooms

CODE_LENGTH = 6
RESUMED_FOR = 3600  # Seconds. After that, the same command is more likely meant for a new class.
KEPT_FOR = 30 * 24 * 3600


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What the command asked for, apart from the rules."""

    rounds: int
    chosen: tuple[str, ...] = ()
    seconds: float | None = None
    host: str = ""
    """The host's name as a player. Only a match has one."""
    manual: bool = False
    race: bool = False

    def match(self, players: tuple[str, ...]) -> Match:
        return Match(players, self.rounds, manual=self.manual, race=self.race)


@dataclass(frozen=True, kw_only=True)
class Plan:
    setup: Setup
    terms: Terms
    secrets: tuple[str, ...] = ()
    id: str
    code: str
    bind: str
    port: int
    results: str | None = None

    def venue(self, library: Library) -> Venue:
        terms = self.terms
        if terms.host:
            return Duel(self.setup, library, self.id, terms.match)
        pool = chosen_pool(self.setup.rules) if terms.chosen else Pool.LISTED
        return Room(self.setup, library, self.secrets, pool=pool, seconds=terms.seconds)

    def document(self) -> dict[str, object]:
        fields = {name: value for name, value in vars(self).items() if name != "setup"}
        return fields | {"terms": asdict(self.terms)}

    def store(self, folder: Path) -> RoomFile:
        return RoomFile.create(folder / f"{self.code}.sqlite", self.document(), self.setup)


def new_code() -> str:
    return "".join(secrets.choice(ID_SYMBOLS) for _ in range(CODE_LENGTH)).upper()


def same_room(
    folder: Path, setup: Setup, terms: Terms, results: Path | None
) -> tuple[Plan, RoomFile] | None:
    """One that this very command left unfinished a short while ago.

    Another file of results means another class.
    """
    for changed, path in left_rooms(folder):
        age = time.time() - changed
        with suppress(StorageError):
            if age > KEPT_FOR:
                RoomFile.open(path).delete()
            elif age < RESUMED_FOR:
                plan, file = _open(path)
                same_game = plan.terms == terms and write_setup(plan.setup) == write_setup(setup)
                same_class = not (results and plan.results) or plan.results == str(results)
                if same_game and same_class:
                    return plan, file
                file.close()
    return None


def latest_room(folder: Path, *, match: bool) -> tuple[Plan, RoomFile]:
    troubles = []
    for _, path in left_rooms(folder):
        try:
            plan, file = _open(path)
        except StorageError as error:
            troubles.append(str(error))
            continue
        if bool(plan.terms.host) == match:
            return plan, file
        file.close()
    what = "hosted match" if match else "room"
    raise InputError(" ".join([f"There is no {what} to resume.", *troubles[:1]]))


def _open(path: Path) -> tuple[Plan, RoomFile]:
    file = RoomFile.open(path)
    try:
        document = file.terms()
        terms = Terms(**document["terms"] | {"chosen": tuple(document["terms"]["chosen"])})
        plan = Plan(**document | {"setup": file.setup(), "terms": terms})
        return replace(plan, secrets=tuple(plan.secrets)), file
    except StorageError:
        file.close()
        raise
    except (KeyError, TypeError):
        file.close()
        raise UnusableFileError(f"{path} is damaged (its terms cannot be read).") from None
