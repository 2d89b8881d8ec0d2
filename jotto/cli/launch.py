"""Handing play its files and rules, and choosing a view for a session. It does without Typer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from jotto.engine import InputError, RulesError
from jotto.english import listed, printable
from jotto.files import SEATS, Output, data_folder, games_file, settings_file
from jotto.lobby import Lobby
from jotto.modes import Mode, Options, Setup
from jotto.play.library import Library
from jotto.play.session import Session
from jotto.store.database import Archive, Storage
from jotto.store.settings import Settings, load_settings
from jotto.ui import terminal
from jotto.ui.lines import play_lines
from jotto.ui.terminal import warn
from jotto.words.registry import source_files

if TYPE_CHECKING:
    from jotto.live.client import RemoteSession
    from jotto.scene.menus import MenuPage, Player


def storage() -> Storage:
    return Storage(games_file())


def library() -> Library:
    return Library(data_folder())


def lobby(
    settings: Settings, *, no_save: bool = False, assist: bool | None = None, as_json: bool = False
) -> Lobby:
    return Lobby(
        storage(),
        library(),
        settings,
        save=not no_save,
        assist=settings.assist if assist is None else assist,
        confirm=terminal.at_keyboard() and not as_json,
        settings_file=settings_file(),
    )


def remote_session(
    address: str, name: str, *, confirm: bool = True, history: Lobby | None = None
) -> "RemoteSession":
    from jotto.live.client import RemoteSession
    from jotto.live.network import read_address

    seats = data_folder() / SEATS
    return RemoteSession(read_address(address), name, seats, confirm=confirm, history=history)


def launch(
    start: Callable[[Lobby], Session],
    settings: Settings,
    *,
    as_json: bool = False,
    plain: bool | None = None,
    no_save: bool = False,
    assist: bool | None = None,
) -> None:
    """Start a session, and play it on the full screen, in lines or in JSON."""
    home = lobby(settings, no_save=no_save, assist=assist, as_json=as_json)
    session = start(home)
    plain = settings.plain if plain is None else plain
    if as_json:
        from jotto.ui.json_lines import JsonView

        play_lines(session, JsonView())
    elif plain or not terminal.suits_a_board():
        from jotto.ui.lines import LineView

        play_lines(session, LineView())
    else:
        open_the_screen(home, session)


def open_the_screen(home: Lobby, session: Session | None) -> None:
    """Play on the full screen. Without a session, begin at the home screen."""
    from jotto.scene.menus import Player
    from jotto.scene.table import LocalTable
    from jotto.screen.app import FullScreen, run_fullscreen

    # The session is opened now, so that any error comes before the screen is taken over.
    table = LocalTable(home, session) if session else None
    run_fullscreen(FullScreen(Player(home, join=join_form, host=host_form), table))


def join_form(player: "Player") -> "MenuPage":
    """Make the form. It is done here, so that a local game imports nothing of the network."""
    from jotto.live.join_and_host_forms import JoinForm

    return JoinForm(player, partial(remote_session, history=player.lobby))


def host_form(player: "Player") -> "MenuPage":
    from jotto.live.join_and_host_forms import HostForm

    return HostForm(player)


@contextmanager
def open_archive(*, write: bool = False) -> Iterator[Archive]:
    with storage().open(write=write) as archive:
        yield archive
    for complaint in dict.fromkeys(archive.complaints):
        warn(complaint)


def show_overview(*, as_json: bool) -> None:
    from jotto.teach.progress import overview_json, overview_lines

    with open_archive() as archive:
        glance = lobby(load_settings()).glance(archive)
    if as_json:
        terminal.emit(overview_json(glance))
    else:
        terminal.say(*map(printable, overview_lines(glance)))


@dataclass(frozen=True)
class RuleRequest:
    """The mode and the rule options of a command line, with the settings behind them."""

    named: Mode | None
    given: Options

    @cached_property
    def settings(self) -> Settings:
        return load_settings()

    @property
    def mode(self) -> Mode:
        return self.named or self.settings.mode

    @property
    def options(self) -> Options:
        return self.given.over(self.settings.options[self.mode])

    def output(self, path: Path, option: str, *, force: bool) -> Output:
        """Return a file to write, which must not be where the words are read from."""
        name = self.options.dictionary
        inputs = source_files(name, data_folder()) if name else []
        return Output(path, option, force=force, inputs=inputs)

    def setup(self) -> Setup:
        with self.naming_the_settings():
            return library().set_up(self.mode, self.options)

    @contextmanager
    def naming_the_settings(self) -> Iterator[None]:
        """Add to an error which options came from the settings, since they were not typed."""
        try:
            yield
        except InputError as error:
            inherited = self.options.given().keys() - self.given.given().keys()
            if not inherited:
                raise
            source = printable(str(settings_file()))
            raise RulesError(f"{error} ({source} sets {listed(sorted(inherited))}.)") from None
