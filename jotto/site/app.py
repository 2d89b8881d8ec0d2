"""The site's application: which page is open, what each request does to it, and its view."""

from collections import deque
from collections.abc import Callable
from contextlib import chdir, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from jotto.engine import InputError, JottoError
from jotto.files import GAMES, SETTINGS
from jotto.links import LinkKind
from jotto.lobby import Lobby
from jotto.play.challenge import Reply
from jotto.play.events import Briefing
from jotto.play.library import Library
from jotto.play.session import Session
from jotto.records import Origin, local, new_id, now
from jotto.scene.look import look_of
from jotto.scene.menus import Download, Elsewhere, MenuPage, Player, Question, Step
from jotto.scene.review import review_sheet
from jotto.scene.table import Reviews
from jotto.scene.values import Block, Ink, Line, Refusal, Scene, ToCopy
from jotto.site import addresses
from jotto.site import messages as m
from jotto.site.home import SiteHome
from jotto.site.keeping import AT_RISK, WARNINGS
from jotto.site.pages import SiteReply, SiteStatistics, backup
from jotto.site.tables import SiteTable
from jotto.site.wording import without_the_shell
from jotto.store.database import Storage
from jotto.store.settings import load_settings

MOST_VISITS = 30
"""How many pages the browser's Back button finds just as they were left."""


@dataclass(frozen=True)
class Visit:
    """A page that has been opened."""

    page: MenuPage | SiteTable | Reviews
    opened_from: "Visit | None" = None
    id: str = field(default_factory=new_id)

    @property
    def address(self) -> str:
        if isinstance(self.page, Reviews):
            return addresses.address_of_reviews(self.page)
        return self.page.address or addresses.HOME


class App:
    """Turns requests into views. It knows nothing of a browser, so it also runs without one."""

    def __init__(self, home: Path, site: str, clock: Callable[[], datetime] = now) -> None:
        settings = load_settings(home / SETTINGS)
        lobby = Lobby(
            Storage(home / GAMES),
            Library(home),
            settings,
            assist=settings.assist,
            confirm=True,
            today=lambda: local(clock()).date(),
            clock=clock,
            settings_file=home / SETTINGS,
            running_at=site,
        )
        self._player = Player(lobby)
        self._home = Visit(SiteHome(self._player))
        self._visit = self._home
        self._visits: deque[Visit] = deque(maxlen=MOST_VISITS)
        self._day = lobby.today()
        self._passing = m.Passing()
        self._question: Question | None = None
        self._preview: Refusal | None = None

    @property
    def _lobby(self) -> Lobby:
        return self._player.lobby

    # Requests.

    def handle(self, request: m.Request, file: bytes = b"") -> None:
        """Carry out a request. `file` is the content of one that the player has chosen."""
        self._passing = m.Passing()
        self._preview = None
        try:
            if isinstance(request, m.Open):
                self._open(request)
            elif request.visit == self._visit.id:
                self._take(self._step_for(request, file))
        except JottoError as error:
            self._take(Line(error.for_commands, Ink.ALERT))

    def _step_for(self, request: m.OnAPage, file: bytes) -> Step:
        match request, self._visit.page:
            case m.Follow(name="backup"), _:
                return backup(self._player)
            case ((m.Leave() | m.Follow(name="home")), _):
                self._return_to(self._visit.opened_from or self._home)
            case m.Return(), _:
                self._notice_a_new_day()
            case m.Answer(text=text), _:
                return self._answer(text)
            case m.Retry(sheet=sheet, row=row), Reviews(every):
                return self._lobby.retry(every[sheet].record, row)
            case _, SiteTable() as table:
                return self._on_the_table(table, request)
            case _, MenuPage() as page:
                return _on_a_menu(page, request, file)
        return None

    def _on_the_table(self, table: SiteTable, request: m.OnAPage) -> Step:
        match request:
            case m.Send(line=line):
                table.send(line)
                if table.is_paused:
                    self._player.table = None
                    self._return_to(self._home)
            case m.Preview(text=text):
                self._preview = table.preview(text)
            case m.Follow(name=name):
                return table.step_for(name)
            case m.WorkOn() if table.has_work_left:
                table.show_debrief(table.debrief())
        return None

    def _open(self, request: m.Open) -> None:
        known = (visit for visit in self._visits if visit.id == request.visit)
        if visit := next(known, None):
            self._return_to(visit)
            return
        self._visit = self._home  # That is where a link that fails leaves the player.
        self._take(addresses.step_for(self._player, request.address))
        if request.early and isinstance(self._visit.page, SiteTable):
            unplayed = self._visit.page.play_early(request.early, request.rows_seen)
            self._passing = self._passing.replace(retype=unplayed)

    def _answer(self, text: str) -> Step:
        question = self._question
        if not question:
            return None
        try:
            step = question.answer(text)
        except InputError as error:
            self._ask(question, without_the_shell(error.for_commands))
            return None
        self._question = None
        return step

    def _notice_a_new_day(self) -> None:
        """Move on from an earlier day's daily, unless the player is in the middle of it."""
        today = self._lobby.today()
        table = self._visit.page
        is_a_new_day = today != self._day
        self._day = today
        if not (is_a_new_day and isinstance(table, SiteTable)):
            return
        is_begun = table.scene.side.rows and not table.scene.is_over
        if table.origin is Origin.DAILY and not is_begun:
            self._open(m.Open(f"{LinkKind.DAILY}/{table.scene.look.setup.mode}"))

    # Moving between pages.

    def _take(self, step: Step) -> None:
        """Go where a step leads, or show what it has to show."""
        match step:
            case Session():
                self._open_table(SiteTable(self._lobby, step))
            case SiteTable():
                self._open_table(step)
            case MenuPage() | Reviews():
                self._go_to(Visit(step, self._visit))
            case Reply():
                self._take(SiteReply(self._player, step))
            case Elsewhere.STATISTICS:
                self._take(SiteStatistics(self._player))
            case Elsewhere.BOARD if isinstance(self._player.table, SiteTable):
                self._go_to(Visit(self._player.table, self._home))
            case _:
                self._show_in_passing(step)

    def _show_in_passing(self, step: Step) -> None:
        match step:
            case Question():
                self._ask(step)
            case Line(text):
                self._passing = m.Passing(notice=step.replace(text=without_the_shell(text)))
            case ToCopy():
                self._passing = m.Passing(to_copy=step)
            case Download():
                self._passing = m.Passing(download=step)

    def _ask(self, question: Question, trouble: str = "") -> None:
        self._question = question
        asking = m.Asking(question.text, question.is_hidden, question.is_long, trouble)
        self._passing = m.Passing(asking=asking)

    def _open_table(self, table: SiteTable) -> None:
        if self._player.table:
            self._player.table.leave()
        self._player.table = table
        self._day = self._lobby.today()
        self._go_to(Visit(table, self._home))

    def _go_to(self, visit: Visit) -> None:
        self._visit = visit
        self._visits.append(visit)

    def _return_to(self, visit: Visit) -> None:
        """Go to an earlier page. A game that has been left since is opened again."""
        if isinstance(visit.page, SiteTable) and visit.page is not self._player.table:
            self._open(m.Open(visit.address))
        else:
            self._visit = visit

    # The view.

    def view(self, keeping: m.Keeping = m.Keeping.SAFE) -> m.View:
        """Return what to show, given how the browser has kept the files that were last changed."""
        try:
            view = self._page_view()
        except JottoError as error:
            self._visit = self._home
            self._take(Line(error.for_commands, Ink.ALERT))
            view = self._page_view()
        return view.replace(passing=self._passing, warning=self._warning(keeping))

    def _page_view(self) -> m.View:
        """Return the view of the page that is open."""
        visit = self._visit
        settings = self._lobby.settings
        view = m.View(
            visit=visit.id,
            address=visit.address,
            day=self._lobby.today().isoformat(),
            is_home=visit is self._home,
            has_motion=settings.motion,
        )
        match visit.page:
            case SiteTable() as table:
                scene = self._for_the_site(table.shown())
                return view.replace(scene=scene, has_work_left=table.has_work_left)
            case Reviews() as reviews:
                return view.replace(review=self._reviewing(reviews))
            case page:
                page.load()
                menu = page.menu()
                menu = menu.replace(notice=without_the_shell(menu.notice))
                return view.replace(menu=menu, has_work_left=page.has_work_left)

    def _for_the_site(self, scene: Scene) -> Scene:
        refusal = self._preview or scene.refusal
        if refusal:
            cause = without_the_shell(refusal.cause)
            remedy = without_the_shell(refusal.remedy)
            scene = scene.replace(refusal=refusal.replace(cause=cause, remedy=remedy))
        if ending := scene.ending:
            blocks = tuple(map(self._as_it_is_shared, ending.blocks))
            scene = scene.replace(ending=ending.replace(blocks=blocks))
        return scene

    def _reviewing(self, reviews: Reviews) -> m.Reviewing:
        sheets = []
        for review in reviews.every:
            sheet = review_sheet(review, self._lobby.venue)
            sheets.append(sheet.replace(to_copy=tuple(map(self._as_it_is_shared, sheet.to_copy))))
        look = look_of(Briefing.of(reviews.first.record.setup))
        return m.Reviewing(look, tuple(sheets), reviews.every.index(reviews.first))

    def _as_it_is_shared(self, block: Block) -> Block:
        if isinstance(block, ToCopy) and not self._lobby.settings.emoji:
            return block.replace(text=block.plain)
        return block

    def _warning(self, keeping: m.Keeping) -> str:
        page = self._visit.page
        if keeping is m.Keeping.AT_RISK and isinstance(page, SiteHome):
            with suppress(JottoError):  # Home has said so already.
                return AT_RISK if page.is_a_backup_due() else ""
        return WARNINGS.get(keeping, "")


def _on_a_menu(page: MenuPage, request: m.OnAPage, file: bytes) -> Step:
    match request:
        case m.Choose():
            return _choose(page, request, file)
        case m.Edit(row=row, column=column, text=text):
            page.edit(row, column, text)
        case m.WorkOn() if page.has_work_left:
            page.work_on()
    return None


def _choose(page: MenuPage, choice: m.Choose, file: bytes) -> Step:
    """Carry out a choice on a menu, unless its item has gone."""
    position = page.position_of(choice.label, choice.position)
    if position is None:
        return None
    if choice.value is None:
        return page.choose(position)
    if not page.item(position).file_kinds:
        return page.change(position, choice.value)
    # From within its folder, a message calls the file just what the player does.
    with TemporaryDirectory() as folder, chdir(folder):
        path = Path(PurePosixPath(choice.value).name.lstrip(".-") or "file")
        path.write_bytes(file)
        return page.change(position, str(path))
