"""Chooses the page that shows a step, such as a menu, a question or a review."""

from functools import partial

from jotto.play.challenge import Reply
from jotto.scene.menus import MenuPage, Question, Step
from jotto.scene.table import Reviews
from jotto.scene.values import ToCopy
from jotto.screen.board.review import ReviewPage
from jotto.screen.dialogs import Ask, Dialog
from jotto.screen.menu import MenuItem
from jotto.screen.menus.choices import MenuScreen
from jotto.screen.menus.reply import ReplyPage
from jotto.screen.menus.statistics import StatisticsPage
from jotto.screen.page import Page, Shell
from jotto.screen.sharing import copy_out


def page_for(shell: Shell, step: Step) -> Page:
    match step:
        case MenuPage():
            return MenuScreen(step)
        case Question():
            return Ask(step.text, partial(_answer, shell, step), hidden=step.is_hidden)
        case Reviews(every, first):
            return ReviewPage(every, first, shell.lobby.venue)
        case Reply():
            return ReplyPage(step)
        case ToCopy():
            copy = MenuItem("Copy it", partial(copy_out, shell.page, step.plain), key="c")
            return Dialog(f"{step.caption} {step.plain}", [copy])
    return StatisticsPage()


async def _answer(shell: Shell, question: Question, typed: str) -> None:
    step = await shell.work(partial(question.answer, typed))
    await shell.page.load()
    await shell.follow(step)
