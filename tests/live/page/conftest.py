import pytest

from tests.live.page.browsing import DESKTOP, Host, Player


@pytest.fixture
def host(browser):
    hosts = []

    def start(*args):
        hosts.append(started := Host(*args))
        return started

    yield start
    for started in hosts:
        started.stop()


@pytest.fixture
def join(browser):
    """Each player has a browser profile of their own, and must end without a script's error.

    Without a name, it is the teacher at the desk.
    """
    players = []

    def enter(host, name=None, device=DESKTOP, prepare=None):
        context = browser.new_context(**device, reduced_motion="reduce")
        players.append(player := Player(context.new_page()))
        if prepare:
            prepare(player.page)
        player.page.goto(host.url if name else host.desk)
        if name:
            player.give_name(name)
        return player

    yield enter
    for player in players:
        player.page.context.close()
        assert player.errors == []
