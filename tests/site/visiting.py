"""A visitor to the site's application, with no browser in between."""

from datetime import date, datetime, time, timedelta

from jotto import formats
from jotto.site import messages as m
from jotto.site.app import App

SITE = "https://example.org/jotto/"


class Visitor:
    def __init__(self, home, today=date(2030, 1, 15)):
        home.mkdir(parents=True, exist_ok=True)
        self.home = home
        self.today = today
        self._seconds = 0
        self.keeping = m.Keeping.SAFE
        self.restart()

    def restart(self):
        self.app = App(self.home, SITE, self._clock)

    def _clock(self):
        self._seconds += 1
        return (
            datetime.combine(self.today, time(12)) + timedelta(seconds=self._seconds)
        ).astimezone()

    def ask(self, request, file=b""):
        self.app.handle(request, file)
        self.view = self.app.view(self.keeping)
        return self.view

    def tell(self, kind, *values, file=b""):
        return self.ask(kind(self.view.visit, *values), file)

    def open(self, link, **early):
        return self.ask(m.Open(link.removeprefix(f"{SITE}#"), **early))

    def send(self, *lines):
        for line in lines:
            self.tell(m.Send, line)
        return self.view.scene

    def choose(self, label, value=None, file=b""):
        return self.tell(m.Choose, self.labels.index(label), label, value, file=file)

    def answer(self, text):
        return self.tell(m.Answer, text)

    def finish_the_work(self):
        while self.view.has_work_left:
            self.tell(m.WorkOn)
        return self.view

    @property
    def labels(self):
        return [item.label for item in self.view.menu.items]

    def item(self, label):
        return self.view.menu.items[self.labels.index(label)]

    @property
    def rows(self):
        return [row.code for row in self.view.scene.side.rows]

    @property
    def notice(self):
        return self.view.passing.notice.text

    @property
    def text(self):
        """Everything in the view, for seeing whether something is said anywhere."""
        return str(formats.plain(self.view))

    def to_copy(self, name):
        blocks = self.view.scene.ending.blocks
        return next(block.text for block in blocks if getattr(block, "name", "") == name)
