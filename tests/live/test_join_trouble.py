"""A player's side, against a host that misbehaves."""

import json
import socket
from threading import Event

import pytest
from aiohttp import web

from jotto.cli.launch import remote_session
from jotto.engine import Feedback, InputError, JottoError, Turn
from jotto.live import client, link
from jotto.live.network import read_address
from jotto.play import events as e
from tests.helpers import events
from tests.live.mock_host import WAIT, gathered, in_turn, opening, serving

MISS = Turn("4567", Feedback(0, 0))


def to_the_end(address, *typed, **options):
    """The session, and all that it heard."""
    session, waiting, stirred = remote_session(address, "Ann", **options), list(typed), Event()
    heard = [session.open()]
    session.listen(stirred.set)
    while session.prompt:
        if waiting and session.prompt.wanted is not e.Wanted.NOTHING:
            heard.append(session.send(waiting.pop(0)))
        else:
            assert stirred.wait(30)
            stirred.clear()
            heard.append(session.news())
    events = [told for each in heard for told in each.events]
    return session, client.Heard(events, [text for each in heard for text in each.warnings])


def failure(handle):
    with serving(handle) as address:
        try:
            return str(to_the_end(address)[0].failure)
        except JottoError as error:
            return str(error)


@pytest.mark.parametrize(
    "typed",
    [
        "http://10.0.0.5:8123/KXQ7",
        "10.0.0.5:8123/kxq7/",
        " HTTP://10.0.0.5 : 8123 / kx q7 ",
        "10.0.0.5:8123 Kxq7",
        "<http://10.0.0.5：8123/KXQ7>.",
    ],
)
def test_an_address_is_read_as_people_type_it(typed):
    assert str(read_address(typed)) == "http://10.0.0.5:8123/KXQ7"


@pytest.mark.parametrize(
    "typed", ["", "KXQ7", "pc:8123", "pc:99999/A", "ftp://pc/A", "me@pc/A", "pc/A/../b", "pc/A?x"]
)
def test_what_is_no_address_gets_an_example(typed):
    with pytest.raises(InputError, match="such as"):
        read_address(typed)


@pytest.mark.parametrize(
    ("reason", "remedy"),
    [
        ("version", "Install the same"),
        ("name", "another name"),
        ("full", "no seat left"),
        ("rate", "Wait a minute"),
        ("closed", "is over"),
        ("seat", "turned you away"),
        (["?"], "turned you away"),
    ],
)
def test_a_rejection_is_told_in_jottos_own_words(reason, remedy):
    said = failure(in_turn(lambda caller: caller.reject(reason)))
    assert remedy in said
    assert "evil" not in said


@pytest.mark.parametrize(
    "message",
    ["", "[" * 100_000, "[]", '{"type": "update"}', "9" * 5000, " " * 2**21],
    ids=range(6),
)
def test_nonsense_ends_the_game_in_a_sentence(message):
    async def visit(caller):
        await caller.welcome()
        await caller.say(message)

    assert "cannot use" in failure(in_turn(visit))


def test_a_redirect_is_not_followed():
    asked = []

    async def redirect(request):
        asked.append(request.path)
        raise web.HTTPFound("/elsewhere")

    assert "is not a jotto host" in failure(redirect)
    assert asked == ["/ROOM/socket"]


def test_a_web_server_is_no_host():
    async def page(_):
        return web.Response(text="Hello")

    assert "is not a jotto host" in failure(page)


def test_a_silent_host_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(link, "ANSWER", 0.1)
    assert "Nobody answers" in failure(in_turn(lambda caller: caller.linger()))


def test_a_port_where_nobody_listens_gets_the_remedy(jotto):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = jotto("join", f"127.0.0.1:{unused.getsockname()[1]}/ROOM", "--name", "Ann")
    assert result.returncode == 1
    assert "Nobody answers" in result.stderr


def test_no_proxy_is_used(jotto):
    with (
        serving(in_turn(lambda caller: caller.welcome(prompt=None))) as address,
        socket.socket() as proxy,
    ):
        proxy.bind(("127.0.0.1", 0))
        where = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        env = dict.fromkeys(["http_proxy", "HTTP_PROXY", "ws_proxy"], where) | {"no_proxy": ""}
        told = events(jotto("join", address, "--name", "Ann", "--json", env=env))
    assert told[-1]["event"] == "start"


@pytest.mark.parametrize("played", [0, 1])
def test_an_unanswered_line_is_sent_again_with_its_id(played):
    heard = []

    async def drop(caller):
        await caller.welcome(last=4)
        heard.append(await caller.line())

    async def answer(caller):
        await caller.welcome(*opening(*[MISS] * played), last=4 + played)
        heard.extend([caller.hello["seat"], await caller.line()])
        await caller.update(*[e.Scored(1, MISS)] * (not played), ack=5)
        heard.append(await caller.line())
        await caller.update(prompt=None, ack=6)

    with serving(in_turn(drop, answer)) as address:
        session, told = to_the_end(address, "4567", "0123")
    first = {"type": "line", "id": 5, "text": "4567", "stage": 1}
    assert heard == [first, "token", first, first | {"id": 6, "text": "0123"}]
    assert told.warnings == [client.DROPPED, client.RETURNED]
    assert not session.failure


def test_a_line_is_not_played_in_a_seat_that_it_was_not_meant_for():
    heard = []

    async def drop(caller):
        await caller.welcome()
        await caller.line()

    async def afresh(caller):
        await caller.welcome(seat="other")
        heard.extend([caller.hello["seat"], (await caller.line())["text"]])
        await caller.update(prompt=None, ack=1)

    with serving(in_turn(drop, lambda caller: caller.reject("seat"), afresh)) as address:
        to_the_end(address, "4567", "0123")
    assert heard == [None, "0123"]


def test_a_host_that_stays_away_is_given_up(monkeypatch):
    monkeypatch.setattr(link, "PATIENCE", 0)
    visits = lambda caller: caller.welcome(), lambda caller: caller.socket.close()
    assert "join again with the same name" in failure(in_turn(*visits))


def test_a_secret_is_typed_twice_and_sent_once():
    heard = []

    async def visit(caller):
        await caller.welcome(prompt=e.Prompt(e.Wanted.SECRET))
        heard.append((await caller.line())["text"])
        await caller.update(prompt=None, ack=1)

    with serving(in_turn(visit)) as address:
        _, told = to_the_end(address, "0123", "0124", "4567", "4 5 6 7", confirm=True)
    assert heard == ["4 5 6 7"]
    assert [(x.printed["input"], *x.say) for x in told.events if x.event == "refused"] == [
        ("", "The two did not match. Start again.")
    ]


def test_what_a_host_says_is_made_printable():
    events = *opening(), e.Clued("Type \x1b[2Jthis")
    with serving(in_turn(lambda caller: caller.welcome(*events, prompt=None))) as where:
        assert to_the_end(where)[1].events[-1].say == ("Clue: Type \\x1b[2Jthis",)


@pytest.mark.parametrize(
    ("kept", "overwritten"), [(b"\xff{", True), (b'{"version": 2, "seat": "x"}', False)]
)
def test_a_seat_file_that_cannot_be_read_is_no_obstacle(home, kept, overwritten):
    tokens = []

    async def visit(caller):
        tokens.append(caller.hello["seat"])
        await caller.welcome(gathered(), prompt=WAIT)
        await caller.reject("closed")

    with serving(in_turn(visit, visit, visit)) as address:
        to_the_end(address)
        to_the_end(address)
        [path] = (home / "seats").iterdir()
        assert json.loads(path.read_bytes()) == {"version": 1, "seat": "token"}
        path.write_bytes(kept)
        session, _ = to_the_end(address)
    assert tokens == [None, "token", None]
    assert (path.read_bytes() != kept) == overwritten
    assert not session.failure
