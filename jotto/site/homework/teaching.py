"""A teacher's pages: their lists, one list with its link, and who knows what."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from jotto import homework
from jotto.engine import InputError
from jotto.english import counted
from jotto.homework import ClassReport, HomeworkList
from jotto.links import LinkKind
from jotto.modes import Mode, Options
from jotto.play.library import Library
from jotto.play.study.hand_in import write_hand_in
from jotto.records import local
from jotto.scene.menus import (
    ANY_FILE,
    Download,
    Item,
    Menu,
    MenuPage,
    Option,
    Player,
    Question,
    Step,
)
from jotto.scene.sections import Marks, MarksRow, QrCode, Section
from jotto.scene.values import Ink, Line, ToCopy, lines, prose
from jotto.site.homework.draft import Draft, load_drafts
from jotto.site.homework.editing import PASTED, EditPage, start_editing
from jotto.site.homework.reading import Upload, draft_of
from jotto.ui.qr_code import qr_modules
from jotto.words import registry
from jotto.words.importing.table import ReadOptions
from jotto.words.list_link import length_warning, write_list
from jotto.words.pack import SUFFIX, Pack, is_pack, read_pack, write_pack

HOW_IT_WORKS = (
    "Give jotto your word list, and get a link for your class. Pupils study a few words each day "
    "on any phone or laptop, and send you a code that shows what they know.",
    "Your file stays on this device, and nobody needs an account.",
)
PUZZLES_FOR_A_LONG_LIST = 20


def teacher_page(player: Player, list_id: str) -> MenuPage:
    """Return the page of one of the teacher's lists, or with no id the page of all of them."""
    if not list_id:
        return Teaching(player)
    for draft in load_drafts(player.lobby.library.home):
        if draft.identity.id == list_id:
            return _page_of(player, draft)
    raise InputError("That list is not on this device. Paste its link under Set homework.")


def _page_of(player: Player, draft: Draft) -> MenuPage:
    if any(check.words for check in draft.checks()):
        return ListPage(player, draft)
    return _editing(player, draft)


def _editing(player: Player, draft: Draft) -> EditPage:
    return EditPage(player, draft, partial(ListPage, player))


class Teaching(MenuPage):
    title = "set homework"
    address = "teach"

    def load(self) -> None:
        self._drafts = load_drafts(self.lobby.library.home)

    def above(self) -> list[Section]:
        blocks = tuple(block for text in HOW_IT_WORKS for block in prose(text))
        return [] if self._drafts else [Section("", blocks)]

    def groups(self) -> list[list[Option]]:
        kinds = "A spreadsheet, a Word document, a text list, or flashcards from Anki or Quizlet."
        drop = Item("Choose a file, or drop it here", about=kinds, file_kinds=ANY_FILE)
        paste = Item("Paste a table", about="Or some words, or the link to an earlier list.")
        ask = partial(Question, "Paste your words, one to a line", self._paste, is_long=True)
        return [
            [Option(drop.replace(is_main=True, busy="Reading…"), self._read), Option(paste, ask)],
            [self._option(draft) for draft in self._drafts],
        ]

    def _option(self, draft: Draft) -> Option:
        handed_in = f"{len(draft.codes):,} handed in" if draft.codes else ""
        rows = sum(1 for entry, _ in draft.rows if entry)
        item = Item(draft.title, handed_in, about=counted(rows, "row"))
        return Option(item, partial(_page_of, self.player, draft))

    def _read(self, file: str) -> Step:
        path = Path(file)
        if is_pack(path):
            return self._take_back(read_pack(path))
        return self._edit(Upload(path.name, path.read_bytes(), ReadOptions()), path.stem)

    def _paste(self, text: str) -> Step:
        if len(text.split()) == 1 and (pack := registry.linked_pack(text)):
            return self._take_back(pack)
        today = self.lobby.today()
        source = Upload(PASTED, text.encode(errors="replace"), ReadOptions(encoding="utf-8"))
        return self._edit(source, f"Words of {today.day} {today:%B}")

    def _edit(self, source: Upload, title: str) -> Step:
        return start_editing(self.player, source, title, partial(ListPage, self.player))

    def _take_back(self, pack: Pack) -> Step:
        """Open a list from its link or pack, unless the one that is here is as new."""
        draft = draft_of(pack)
        here = draft.as_stored(self.lobby.library.home)
        if here is draft or here.identity.revision < draft.identity.revision:
            here = draft.replace(codes=here.codes)
            here.save(self.lobby.library.home)
        return _page_of(self.player, here)


class ListPage(MenuPage):
    """A list that is ready to hand out."""

    def __init__(self, player: Player, draft: Draft) -> None:
        super().__init__(player)
        self._draft = draft
        self._built: tuple[Draft, Pack] | None = None
        self.address = f"teach/{draft.identity.id}"

    def load(self) -> None:
        self._draft = self._draft.as_stored(self.lobby.library.home)
        self.title = self._draft.title

    @property
    def _pack(self) -> Pack:
        if not self._built or self._built[0] != self._draft:
            self._built = self._draft, self._draft.pack()
        return self._built[1]

    def above(self) -> list[Section]:
        link = self.lobby.venue.link(LinkKind.LIST, write_list(self._pack))
        about = "The whole list is in the link, so keep it: it is your backup too."
        blocks = (
            ToCopy("list", "", link, link),
            *lines(Line(length_warning(link), Ink.WARM), Line(about, Ink.QUIET)),
        )
        sections = [Section("Send this link to your class", blocks)]
        if code := _qr_code(link):
            sections.append(Section("Or show them a QR code", (code,), is_folded=True))
        return sections

    def groups(self) -> list[list[Option]]:
        draft = self._draft
        player = self.player
        handed_in = f"{len(draft.codes):,} handed in" if draft.codes else ""
        report = Item(
            "See who knows what", handed_in, about="Paste the codes that pupils send you."
        )
        correct = Item(
            "Correct the list", about="Send the new link, and pupils keep their progress."
        )
        copy = Item("Start the next list from this one", about="A copy, with a link of its own.")
        sheet = Item(
            "Download a sheet to print",
            about="Puzzles, with the meanings as clues.",
            busy="Making the puzzles…",
        )
        pack = Item("Download the pack", about="The list as a file, for the site or the terminal.")
        delete = Item("Delete this list", question=f"Delete {draft.title} from this device?")
        return [
            [
                Option(report, partial(ReportPage, player, draft)),
                Option(correct, partial(_editing, player, draft)),
                Option(copy, self._copy),
            ],
            [Option(sheet, self._sheet), Option(pack, self._pack_file)],
            [Option(delete, self._delete)],
        ]

    def _copy(self) -> Step:
        draft = self._draft
        return _editing(self.player, Draft.new(f"{draft.title} (copy)", draft.language, draft.rows))

    def _pack_file(self) -> Download:
        return Download(
            self._pack.name + SUFFIX, "application/octet-stream", write_pack(self._pack)
        )

    def _sheet(self) -> Download:
        from jotto.teach.sheets.generating import (
            HTML,
            LARGEST_BANK,
            SheetRequest,
            make_sheet,
            render_sheet,
        )

        words = sum(1 for words in self._pack.contents.words.values() for _ in words)
        puzzles = None if words <= LARGEST_BANK else PUZZLES_FOR_A_LONG_LIST
        order = SheetRequest(None, self._draft.identity.id, puzzles, clues=True)
        with TemporaryDirectory() as folder:
            library = Library(Path(folder))
            options = Options(dictionary=str(registry.keep(self._pack, library.home)))
            sheet = make_sheet(library, Mode.WORD, options, order, lambda done, total: None)
        return Download(self._pack.name + HTML, "text/html", render_sheet(sheet, HTML))

    def _delete(self) -> Step:
        self._draft.delete(self.lobby.library.home)
        return Teaching(self.player)


def _qr_code(link: str) -> QrCode | None:
    """Return a link's QR code, or None if the link is too long for one."""
    try:
        return QrCode(qr_modules(link))
    except ValueError:
        return None


class ReportPage(MenuPage):
    title = "who knows what"

    def __init__(self, player: Player, draft: Draft) -> None:
        super().__init__(player)
        self._draft = draft
        self._complaints: list[str] = []
        self.address = f"teach/{draft.identity.id}"

    def load(self) -> None:
        self._draft = self._draft.as_stored(self.lobby.library.home)
        self._list = HomeworkList(self._draft.build().playable, self._draft.identity.id)
        codes, _ = homework.collect(self._list, {"": "\n".join(self._draft.codes)})
        self._report = homework.class_report(self._list, codes.values())

    def menu(self) -> Menu:
        return super().menu().replace(status=counted(len(self._report.pupils), "pupil"))

    def above(self) -> list[Section]:
        sections = []
        if self._complaints:
            sections.append(Section("", tuple(prose(*self._complaints, ink=Ink.WARM))))
        forgery = prose(homework.FORGERY, ink=Ink.QUIET)
        if self._report.pupils:
            return [*sections, Section("The hardest words first", (_marks(self._report), *forgery))]
        how = "Each pupil presses Hand in, and sends you a code. You can paste whole messages."
        return [*sections, Section("", (*prose(how), *forgery))]

    def groups(self) -> list[list[Option]]:
        ask = partial(Question, "Paste any text with codes in it", self._add, is_long=True)
        paste = Option(Item("Paste codes", is_main=True), ask)
        if not self._report.pupils:
            return [[paste]]
        options = [Option(Item("Download as CSV", about="For a spreadsheet."), self._csv)]
        if unknown := self._report.unknown_words:
            about = "Those that at most half of the class knows."
            item = Item("Make a list of the unknown words", f"{len(unknown):,}", about=about)
            options.append(Option(item, self._list_the_unknown))
        forget = Item("Forget these pupils", question="Forget every code that was pasted here?")
        return [[paste], [*options, Option(forget, partial(self._keep, ()))]]

    def _add(self, text: str) -> Step:
        if len(text) > homework.MOST_TEXT:
            raise InputError("That is too much text at once. Paste it in parts.")
        pasted = homework.collect(self._list, {PASTED: text})
        if not (pasted.codes or pasted.complaints):
            raise InputError("There is no code in that text. Each begins with JOTTO.")
        every = homework.collect(self._list, {"": "\n".join([*self._draft.codes, text])})
        self._keep(tuple(map(write_hand_in, every.codes.values())))
        self._complaints = pasted.complaints
        return Line(f"Found the codes of {counted(len(pasted.codes), 'pupil')}.", Ink.GOOD)

    def _keep(self, codes: tuple[str, ...]) -> None:
        self._complaints = []
        self._draft.replace(codes=codes).save(self.lobby.library.home)

    def _csv(self) -> Download:
        name = f"{registry.name_from(self._draft.title)}-{self.lobby.today()}.csv"
        return Download(name, "text/csv", self._report.as_csv())

    def _list_the_unknown(self) -> Step:
        draft = self._draft
        spell = self._list.dictionary.spell
        unknown = set(map(spell, self._report.unknown_words))
        pairs = zip(draft.rows, draft.checks(), strict=True)
        rows = [row for row, check in pairs if unknown.intersection(map(spell, check.words))]
        again = Draft.new(f"{draft.title}, again", draft.language, rows)
        again.save(self.lobby.library.home)
        return ListPage(self.player, again)


def _marks(report: ClassReport) -> Marks:
    rows = []
    for name, code in report.pupils.items():
        marks = tuple(str(column.marks.get(name, "")) for column in report.columns)
        made = local(code.made)
        rows.append(MarksRow(name, f"{marks.count('known')} known, {made.day} {made:%b}", marks))
    return Marks(tuple(column.word for column in report.columns), tuple(rows))
