"""A pupil's side of homework: today's words, their lists, who they are, and handing in."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from jotto import homework
from jotto.engine import InputError, JottoError
from jotto.english import counted
from jotto.homework import HomeworkList
from jotto.lobby import Lobby
from jotto.modes import Options
from jotto.play.session import Session
from jotto.play.study.sitting import NothingDueError, Study
from jotto.records import local, read_name, same_name
from jotto.scene.menus import ANY_FILE, Item, Menu, MenuPage, Option, Player, Question, Step
from jotto.scene.sections import Facts, Section
from jotto.scene.values import Action, Ink, Line, Meter, Scene, ToCopy, lines, prose
from jotto.site.tables import SiteTable
from jotto.store.database import Storage
from jotto.store.progress import Knowledge, Pupil, Schedule, load_pupils, put_pupil_first
from jotto.ui.guide import feedback_meaning
from jotto.words import registry
from jotto.words.list_link import read_list
from jotto.words.pack import SUFFIX, Pack, read_pack

UNNAMED = "Whoever was here first"
NOT_HERE = "That list is not on this device. Open the link that your teacher sent."
TO_KNOW = "A word is known when you spell it exactly, first time, with no hint."
TYPE_IT = "Type the word, and press Enter."

WHILE_TYPING = (
    Action(":hint", "Hint", ":nudge", purpose="be told a letter"),
    Action("pass", "Don't know", ":giveup", purpose="see the word, which comes back later"),
)
ALWAYS = (
    Action("list", "My progress", purpose="see the list, or hand it in"),
    Action("home", "Home"),
)
SOMEBODY_ELSE = Action("who", "Change", purpose="say that you are somebody else")
RESTORE = Action("restore", "Use my code", purpose="bring back your progress")
HAND_IN = Action("hand_in", "Hand in")


@dataclass(frozen=True)
class Homework:
    """A list that has been received, as it is for the pupil who is studying now."""

    player: Player
    path: Path

    @classmethod
    def all(cls, player: Player) -> list["Homework"]:
        return [cls(player, path) for path in registry.kept_lists(player.lobby.library.home)]

    @classmethod
    def with_key(cls, player: Player, key: str) -> "Homework":
        if found := next((each for each in cls.all(player) if each.key == key), None):
            return found
        raise InputError(NOT_HERE)

    @property
    def key(self) -> str:
        """What an address calls the list."""
        return self.path.stem

    @property
    def home(self) -> Path:
        return self.player.lobby.library.home

    @property
    def pupil(self) -> Pupil | None:
        """The pupil who is studying now, or None until somebody has given a name."""
        return next(iter(load_pupils(self.home)), None)

    @property
    def lobby(self) -> Lobby:
        """The player's lobby, on this pupil's own games."""
        pupil = self.pupil
        lobby = self.player.lobby
        return replace(lobby, storage=Storage(pupil.games_file(self.home))) if pupil else lobby

    @property
    def options(self) -> Options:
        return Options(dictionary=str(self.path))

    def listing(self) -> HomeworkList:
        return HomeworkList.open(self.lobby, str(self.path))

    def study(self) -> Study:
        lobby = self.lobby
        return lobby.study_of(self.options, lobby.studied())

    def todays_words(self) -> Step:
        try:
            return StudyTable(self, self.lobby.study(self.options, clues=True, due=True))
        except NothingDueError:
            return HomeworkPage(self)

    def option(self) -> Option:
        """Return the list as a menu has it, with what is due."""
        study = self.study()
        name = study.words.dictionary.name
        whose = f"{self.pupil.name}'s homework." if self.pupil and self.pupil.name else "Homework."
        if to_do := _to_do(study):
            item = Item(name, f"{to_do:,} to do", Ink.WARM, about=whose)
            return Option(item, partial(begin, self))
        item = Item(name, "✓ done today", Ink.GOOD, about=whose)
        return Option(item, partial(HomeworkPage, self))


def _to_do(study: Study) -> int:
    return len(study.due) + len(study.new)


def open_link(player: Player, data: str) -> Step:
    pack = read_list(data)
    return _receive(player, pack._replace(name=registry.name_from(pack.title)))


def _receive(player: Player, pack: Pack) -> Step:
    home = player.lobby.library.home
    if pack.base not in ("", *registry.BUNDLED):  # It only lends guesses, and study takes any.
        pack = pack._replace(base="")
    return begin(Homework(player, registry.keep(pack, home)))


def begin(work: Homework) -> Step:
    """Start today's words. If several pupils share the device, ask first which this is."""
    return WhoPage(work) if len(load_pupils(work.home)) > 1 else work.todays_words()


class StudyTable(SiteTable):
    """A sitting with a list, which leads on to handing in."""

    def __init__(self, work: Homework, session: Session) -> None:
        super().__init__(work.lobby, session)
        self.work = work
        self._pupil = work.pupil
        self._is_first_word = True

    def send(self, line: str) -> Scene:
        self._is_first_word = False
        return super().send(line)

    @property
    def address(self) -> str:
        return f"study/{self.work.key}"

    def shown(self) -> Scene:
        """Return the scene with the pupil's name, and with only what a child needs."""
        scene = self.scene
        name = self._pupil.name if self._pupil else ""
        found = [part for part in scene.status if part.startswith("found")]
        actions = [*(WHILE_TYPING if scene.entry else ()), *ALWAYS]
        talk = list(scene.talk)
        if scene.entry and not self.has_remarks:
            talk = prose(TYPE_IT, ink=Ink.STRONG)
        if scene.entry and scene.side.rows:
            talk = [*scene.talk, *prose(feedback_meaning(scene.look.setup), ink=Ink.QUIET)]
        if scene.entry and self._is_first_word:
            doubt, action = (
                (f"Not {name}?", SOMEBODY_ELSE) if name else ("Done this before?", RESTORE)
            )
            talk += lines(Line(doubt, Ink.QUIET, action.name))
            actions.append(action)
        return scene.replace(
            title=scene.look.setup.dictionary,
            status=(name, *found) if name else tuple(found),
            talk=tuple(talk),
            actions=tuple(actions),
            way_on=HAND_IN if scene.is_over else scene.way_on,
        )

    def step_for(self, action: str) -> Step:
        match action:
            case HAND_IN.name:
                return hand_in(self.work)
            case SOMEBODY_ELSE.name:
                return WhoPage(self.work)
            case RESTORE.name:
                return ask_for_a_code(self.work)
        return HomeworkPage(self.work)


class HomeworkPage(MenuPage):
    """How a pupil stands with one list."""

    def __init__(self, work: Homework, notice: str = "") -> None:
        super().__init__(work.player)
        self._work = work
        self.address = f"words/{work.key}"
        self._notice = notice

    def load(self) -> None:
        self._study = self._work.study()
        self.title = self._study.words.dictionary.name

    def menu(self) -> Menu:
        pupil = self._work.pupil
        return super().menu().replace(status=pupil.name if pupil else "", notice=self._notice)

    def above(self) -> list[Section]:
        memories = self._study.memories.values()
        known = sum(memory.known for memory in memories)
        met = sum(1 for memory in memories if memory.seen)
        figures = [Line(f"You know {known:,} of {counted(len(memories), 'word')}.")]
        if met > known:
            figures.append(Line(f"You are still learning {met - known:,}. {TO_KNOW}", Ink.QUIET))
        meter = Meter("% known", 100 * known // len(memories))
        return [Section("", (*lines(self._today(), *figures), meter))]

    def _today(self) -> Line:
        to_do = _to_do(self._study)
        due = self._study.next_due
        if due and not to_do:
            return Line(
                f"That is all for today. Come back on {due:%A} {due.day} {due:%B}.", Ink.GOOD
            )
        return Line(f"You have {counted(to_do, 'word')} to do today.", Ink.STRONG)

    def groups(self) -> list[list[Option]]:
        work = self._work
        has_words_to_do = bool(_to_do(self._study))
        start = Option(Item("Start today's words", is_main=True), work.todays_words)
        handing = Item("Hand in", about="Get a code for your teacher.", is_main=not has_words_to_do)
        practise = Item("Practise every word", about="Go round the whole list.")
        restore = Item("Use my code", about="Bring back your progress from another device.")
        who = Item("I am somebody else", about="For a device that is shared.")
        remove = Item(
            "Remove this list", question="Remove it? Its link brings it back, with your progress."
        )
        return [
            [start] if has_words_to_do else [],
            [Option(handing, partial(hand_in, work)), Option(practise, self._practise)],
            [
                Option(restore, partial(ask_for_a_code, work)),
                Option(who, partial(WhoPage, work)),
                Option(remove, self._remove),
            ],
        ]

    def _practise(self) -> Step:
        work = self._work
        return StudyTable(work, work.lobby.study(work.options, clues=True))

    def _remove(self) -> Step:
        self._work.path.unlink(missing_ok=True)
        return MyLists(self.player)


class WhoPage(MenuPage):
    title = "who is studying?"

    def __init__(self, work: Homework) -> None:
        super().__init__(work.player)
        self._work = work

    def groups(self) -> list[list[Option]]:
        pupils = sorted(load_pupils(self._work.home), key=lambda pupil: pupil.name.casefold())
        known = [Option(Item(x.name or UNNAMED), partial(self._become, x)) for x in pupils]
        new = Option(Item("Somebody new"), partial(Question, "What is your name?", self._add))
        return [known, [new]]

    def _become(self, pupil: Pupil) -> Step:
        put_pupil_first(self._work.home, pupil)
        return self._work.todays_words()

    def _add(self, typed: str) -> Step:
        name = _name_in(typed)
        pupils = load_pupils(self._work.home)
        if any(same_name(pupil.name, name) for pupil in pupils):
            raise InputError(f"{name} is here already. If that is not you, add an initial.")
        if not pupils:  # Whoever was here before must be able to come back to their own words.
            put_pupil_first(self._work.home, Pupil.new(""))
        return self._become(Pupil.new(name, has_own_games=True))


def _name_in(typed: str) -> str:
    name = read_name(typed)
    if not name:
        raise InputError("Type your name.")
    return name


def hand_in(work: Homework) -> Step:
    """Show the pupil's code, once they have given their name."""
    pupil = work.pupil
    if pupil and pupil.name:
        return HandInPage(work, pupil)

    def named(typed: str) -> Step:
        put_pupil_first(work.home, (pupil or Pupil.new("")).replace(name=_name_in(typed)))
        return hand_in(work)

    return Question("What is your name? Your teacher will see it.", named)


class HandInPage(MenuPage):
    title = "hand in"

    def __init__(self, work: Homework, pupil: Pupil) -> None:
        super().__init__(work.player)
        self._work = work
        self._pupil = pupil
        self._code = homework.hand_in(work.listing(), work.study(), pupil)
        self.address = f"words/{work.key}"

    def above(self) -> list[Section]:
        keep = "Keep a copy too. If this device forgets your words, the code brings them back."
        sending = (ToCopy("hand-in", "", self._code, self._code), *prose(keep, ink=Ink.QUIET))
        return [
            Section("Send this code to your teacher", sending),
            Section("What the code says", (self._contents(),), is_folded=True),
        ]

    def _contents(self) -> Facts:
        """Read the code back, so that what is shown is what it holds."""
        listing = self._work.listing()
        code = homework.read_own_code(listing, self._code)
        words = (
            (listing.spellings[word], _in_words(each))
            for word, each in code.schedules_of(listing.spellings).items()
        )
        made = f"{local(code.made):%d %b %Y, %H:%M}"
        return Facts((("Name", code.name), ("Made", made), *words))

    def groups(self) -> list[list[Option]]:
        rename = partial(Question, "What is your name?", self._rename)
        return [
            [
                Option(Item("Done"), partial(HomeworkPage, self._work)),
                Option(Item("Correct my name", self._pupil.name), rename),
            ]
        ]

    def _rename(self, typed: str) -> Step:
        put_pupil_first(self._work.home, self._pupil.replace(name=_name_in(typed)))
        return hand_in(self._work)


def _in_words(schedule: Schedule) -> str:
    if schedule.knowledge is Knowledge.MISSED:
        return "missed, due now"
    return f"{schedule.knowledge}, due {schedule.due.day} {schedule.due:%b}"


def ask_for_a_code(work: Homework) -> Question:
    return Question("Paste the last code that you handed in", partial(_restore, work), is_long=True)


def _restore(work: Homework, text: str) -> Step:
    code = homework.read_own_code(work.listing(), text)
    pupils = load_pupils(work.home)
    # On a device with no pupil yet, any words that have been studied are this one's.
    newcomer = Pupil(code.pupil_id, code.name, has_own_games=bool(pupils))
    put_pupil_first(work.home, next((x for x in pupils if x.id == code.pupil_id), newcomer))
    return HomeworkPage(work, homework.restore(work.lobby, work.study(), code))


class MyLists(MenuPage):
    title = "word lists"
    address = "words"

    def load(self) -> None:
        self._lists = Homework.all(self.player)

    def above(self) -> list[Section]:
        how = "Open the link that your teacher sent, and its list will be here."
        return [] if self._lists else [Section("", tuple(prose(how)))]

    def groups(self) -> list[list[Option]]:
        lists = [
            option._replace(act=partial(HomeworkPage, work))
            for work, option in options_of(self._lists)
        ]
        paste = partial(Question, "Paste the link to the list", self._paste)
        pack = Item("Open a pack…", about=f"A file that ends in {SUFFIX}.", file_kinds=ANY_FILE)
        return [lists, [Option(Item("Paste a link"), paste), Option(pack, self._open_pack)]]

    def _paste(self, text: str) -> Step:
        if pack := registry.linked_pack(text):
            return _receive(self.player, pack)
        raise InputError("That is not a link to a list.")

    def _open_pack(self, file: str) -> Step:
        return _receive(self.player, read_pack(Path(file)))


def options_of(lists: list[Homework]) -> list[tuple[Homework, Option]]:
    """Return each list with its item. One that cannot be read does not hide the others."""
    found = []
    for work in lists:
        with suppress(JottoError):
            found.append((work, work.option()))
    return sorted(found, key=lambda each: each[1].item.label.casefold())
