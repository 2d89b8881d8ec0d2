"""Addresses, which are what follows the # of a link: what each opens, and what each page has."""

from urllib.parse import unquote

from jotto.engine import InputError
from jotto.english import quote
from jotto.links import LinkKind
from jotto.lobby import Lobby
from jotto.modes import SPELLINGS, Mode, Options
from jotto.overview import Overview
from jotto.play.session import Session
from jotto.records import PAUSED
from jotto.scene.forms import PuzzleForm, SettingsForm
from jotto.scene.home import History, Lessons
from jotto.scene.menus import Player, Step
from jotto.scene.table import Reviews
from jotto.site.pages import BackupPage, SiteStatistics

LONGEST = 200_000
HOME = "home"
STUDY = "study"
WORDS = "words"
TEACH = "teach"
MENUS = {
    page.address: page
    for page in (Lessons, PuzzleForm, History, SiteStatistics, SettingsForm, BackupPage)
}


def step_for(player: Player, address: str) -> Step:
    """Return what an address opens, or None for home."""
    if len(address) > LONGEST:
        raise InputError(f"That link is over the limit of {LONGEST:,} characters.")
    kind, _, argument = unquote(address).strip().partition("/")
    kind = kind.lower()
    argument = argument.strip("/")
    if kind in MENUS:
        return MENUS[kind](player)
    if kind in (LinkKind.DAILY, LinkKind.PLAY, LinkKind.PUZZLE):
        return _new_game(player.lobby, LinkKind(kind), _mode(argument))
    if kind == HOME:
        return None
    if not kind:
        return _todays_daily(player.lobby)
    if kind in (LinkKind.LIST, STUDY, WORDS, TEACH):
        return _homework(player, kind, argument)
    return _step_with(player.lobby, kind, argument)


def _homework(player: Player, kind: str, argument: str) -> Step:
    """Open a page of homework. Its modules are imported here, so that no game waits for them."""
    if kind == TEACH:
        from jotto.site.homework.teaching import teacher_page

        return teacher_page(player, argument)
    from jotto.site.homework import studying

    if kind == LinkKind.LIST:
        return studying.open_link(player, argument)
    if not argument:
        return studying.MyLists(player)
    work = studying.Homework.with_key(player, argument)
    return work.todays_words() if kind == STUDY else studying.HomeworkPage(work)


def _step_with(lobby: Lobby, kind: str, argument: str) -> Step:
    match kind:
        case LinkKind.LEARN:
            return lobby.learn(argument or None)
        case LinkKind.CHALLENGE:
            return lobby.challenge(argument)
        case LinkKind.REPLY:
            return Overview(lobby).open_reply(argument)
        case "game":
            return _stored_game(lobby, argument)
        case "review":
            reviews = Overview(lobby).reviews(argument)
            return Reviews(reviews, reviews[0])
    raise InputError(f"jotto has no page {quote(kind)}. The link may have been cut or mistyped.")


def _mode(name: str) -> Mode:
    name = name.lower() or Mode.WORD
    try:
        return Mode(SPELLINGS.get(name, name))
    except ValueError:
        raise InputError(f"There is no mode {quote(name)}. Use word, number or colour.") from None


def _new_game(lobby: Lobby, kind: LinkKind, mode: Mode) -> Session:
    if kind is LinkKind.DAILY:
        return lobby.daily(mode, Options(), lobby.today())
    if kind is LinkKind.PUZZLE:
        return lobby.rated_puzzles(lobby.library.set_up(mode, Options()))
    return lobby.play(lobby.library.set_up(mode, lobby.settings.options[mode]))


def _todays_daily(lobby: Lobby) -> Session | None:
    session = _new_game(lobby, LinkKind.DAILY, Mode.WORD)
    return session if session.prompt else None


def _stored_game(lobby: Lobby, id_: str) -> Session:
    with lobby.storage.open() as archive:
        record = archive.find(id_).record
    return lobby.resume(id_) if record.outcome == PAUSED else lobby.look_back(id_)


def address_in(pasted: str) -> str:
    """Return the address in a link that was pasted."""
    _, sign, address = pasted.partition("#")
    if not sign:
        raise InputError("That is not a link to a game or a list. Paste all of it.")
    return "".join(address.split())


def address_of_reviews(reviews: Reviews) -> str:
    match_or_game, _, _ = reviews.first.record.id.partition(".")
    return f"review/{match_or_game}"
