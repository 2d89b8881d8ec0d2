"""Rooms and matches through random drops, stalls, reloads, kicks, moves of seat and host kills."""

import csv
import json
import os
import random
import re
from itertools import permutations

import pytest

from tests.live.page.browsing import Line, expect

SEEDS = range(int(os.environ.get("JOTTO_MISHAPS", 2)))
SECRETS = "0123", "1230", "2301"
ENTER = """(text) => {
  const $ = (id) => document.getElementById(id);
  if ($("table").hidden || $("entry").hidden) return null;
  $("line").value = text;
  $("entry").requestSubmit();
  return $("title").textContent;
}"""
# A reload can cut off a call to the test, so the messages are also stored, and reported again.
WATCH = """addEventListener("DOMContentLoaded", () => {
  const message = document.getElementById("message");
  const note = () => {
    localStorage.told = (localStorage.told ?? "") + message.textContent;
    noticed(localStorage.told);
  };
  note();
  new MutationObserver(note).observe(message, { childList: true });
})"""


def wrong_guesses(chance):
    codes = ["".join(digits) for digits in permutations("456789", 4)]
    return iter(chance.sample(codes, len(codes)))


class Person:
    def __init__(self, name, host, join):
        self.name, self._host, self._join, self.told = name, host, join, ""
        self.entered, self.at_the_door = {}, set()
        """Each guess with its seat and round; those that were on their way as a seat was lost."""
        self._sit_down()

    def _sit_down(self):
        def prepare(page):
            self.line.lay(page)
            page.expose_function("noticed", self._notice)
            page.add_init_script(WATCH)

        self.line = Line()
        self.player = self._join(self._host, self.name, prepare=prepare)
        self.page = self.player.page
        self.settle()

    def _notice(self, message):
        self.told += message

    def enter(self, text):
        """Gives the title of the round that the page shows, if it takes a line."""
        return self.page.evaluate(ENTER, text)

    def guess(self, code):
        if title := self.enter(code):
            self.entered[code] = self.name, title.split()[1]

    def _lose_the_seat(self):
        unanswered = self.page.evaluate("JSON.stringify(sessionStorage)")
        self.at_the_door |= {code for code in self.entered if code in unanswered}

    def settle(self):
        """Until the link works and every line has had its answer."""
        self.line.heal()
        expect(self.page.locator("#table")).to_be_visible()
        expect(self.page.locator("#banner")).to_be_empty()
        waiting = "Object.values(sessionStorage).some((each) => each.includes('stored'))"
        self.page.wait_for_function(f"() => !{waiting}")

    def suffer(self, chance):
        mishap = chance.choice(["drop", "stall", "stall", "heal", "reload", "move", "kill"])
        if mishap == "stall":
            self.line.stall(*chance.choice([["up"], ["down"], ["up", "down"]]))
        elif mishap == "kill":
            self._host.stop()
            self._host.start()
            if self._host.desk:
                self._host.teacher.page.goto(self._host.desk)
        else:
            deeds = {"drop": self.line.drop, "heal": self.line.heal, "reload": self.page.reload}
            deeds.get(mishap, self._move)()

    def _move(self):
        old, line = self.player, self.line
        self._lose_the_seat()
        self._host.type(f":release {self.name}")
        self._host.next("released", "note")
        self._sit_down()
        line.drop()
        old.sees("#door-message", "moved to another device")
        old.page.close()

    def kick(self, *, undone):
        self._lose_the_seat()
        self._host.type(f":kick {self.name}")
        self._host.next("removed")
        self.line.drop()
        self.player.sees("#door-message", "removed you")
        if undone:
            self.player.button("Ask to come back").click()
            self._host.teacher.button("Let them in").click()
            self._host.next("released")
        else:
            self.name, self.entered = f"{self.name}o", {}
            self.player.give_name(self.name)
        self.settle()

    def rows(self, where=".own"):
        return [text[:4] for text in self.page.locator(f"{where} li .tiles").all_text_contents()]


def table(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def play_a_round(room, people, secret, chance, guesses):
    """The first of the people never solves it and is never kicked, so only the host ends it."""
    room.teacher.page.locator("#buttons .primary").click()
    room.next("round")
    for _ in range(16):
        person, roll = chance.choice(people), chance.random()
        if roll < 0.12 and person is not people[0]:
            person.enter(secret)
        elif roll < 0.6:
            person.guess(next(guesses))
        elif roll < 0.66 and person is not people[0]:
            person.kick(undone=chance.random() < 0.5)
        else:
            person.suffer(chance)
    straggler = chance.choice(people)
    straggler.settle()
    straggler.line.stall("up")
    straggler.guess(next(guesses))
    room.type(":next")
    return room.next("standings")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_pages_the_host_and_the_files_of_a_room_agree(host, join, tmp_path, seed):
    chance, results, report = random.Random(seed), tmp_path / "s.csv", tmp_path / "r.csv"
    secrets = [part for secret in SECRETS for part in ("--secret", secret)]
    room = host("host", "number", *secrets, "--results", results, "--report", report)
    room.teacher = join(room)
    people, guesses = [Person(x, room, join) for x in ("Ann", "Bo", "Cy")], wrong_guesses(chance)
    *_, standings = [play_a_round(room, people, secret, chance, guesses) for secret in SECRETS]

    played = {(x["name"], x["round"]): re.findall(r"\d{4}", x["rows"]) for x in table(results)}
    for person in people:
        person.line.heal()
        person.player.sees("caption", "Final standings")
        person.settle()
        for code, seat in person.entered.items():
            places = [key for key, rows in played.items() for each in rows if each == code]
            was_told = f'"{code}"' in person.told or code in person.at_the_door
            assert places == [seat] or (was_told and not places), (code, seat)

    points = {each["name"]: each["points"] for each in standings["players"]}
    assert points == {x["name"]: int(x["total"]) for x in table(results)}
    assert {*points} == {person.name for person in people} == {x["name"] for x in table(report)}
    for page in room.teacher.page, *(person.page for person in people):
        expect(page.locator("tbody bdi")).to_have_count(len(points))
        names = page.locator("tbody bdi").all_text_contents()
        shown = map(int, page.locator("tbody td:last-child").all_text_contents())
        assert dict(zip(names, shown, strict=True)) == points
    marks = {row["name"]: row for row in table(report)}
    for row in table(results):
        mark = marks[row["name"]][row["secret"]]
        assert mark == row["guesses"] if row["solved"] == "yes" else not mark.isdigit()
    for person in people:
        assert person.rows() == played[person.name, "3"]
        assert person.rows("#earlier") in ([], played.get((person.name, "2")))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_page_the_host_and_the_history_of_a_match_agree(host, join, jotto, seed):
    chance = random.Random(seed)
    match, guesses = host("match", "number", "--host", "--players", "Ann"), wrong_guesses(chance)
    bo = Person("Bo", match, join)
    match.type(SECRETS[0])
    own, theirs = ([*(next(guesses) for _ in range(3)), secret] for secret in SECRETS[:2])

    for row, guess in enumerate(own, 1):
        while guess not in bo.rows() + bo.rows("#earlier"):  # Only a move of seat can lose it.
            bo.player.sees("#request", f"guess {row}")
            bo.suffer(chance)
            bo.enter(guess)
            bo.suffer(chance)
            bo.settle()
    bo.player.button("Next round").click()
    bo.player.sees("#request", "type your secret")
    bo.line.stall("up")
    for _ in range(2):  # An impatient second try must never be played as a guess.
        bo.enter(SECRETS[1])
    bo.settle()
    bo.player.sees("#table main", "Waiting for Ann")
    for guess in theirs:
        bo.suffer(chance)
        if guess == theirs[-1]:
            bo.settle()
            bo.line.stall("up", "down")
        match.type(guess)
        while match.next("feedback")["guess"] != guess:
            pass

    assert match.next("match-end")["points"] == {"Ann": 4, "Bo": 4}
    bo.line.drop()
    bo.player.sees("#result", "The match is drawn, 4 to 4.")
    assert (bo.rows("#earlier"), bo.rows(".rival")) == (own, theirs)
    while match.process.poll() is None:
        bo.page.wait_for_timeout(50)
    rounds = json.loads(jotto("review", "--json").stdout)["rounds"]
    assert [[turn["guess"] for turn in each["turns"]] for each in rounds] == [own, theirs]
