"""The layout of a command's --help: its everyday options first, and the rarer ones in groups."""

from typing import Any

from typer.core import TyperCommand

EVERYDAY = "Options"
FEWEST_TO_GROUP = 7
"""A shorter list of options is easier to read in one piece."""

Groups = dict[str, tuple[str, ...]]
"""Headings, each with the options that stand under it."""

SHARED_GROUPS: Groups = {
    "Rules": ("--dict", "--length", "--level", "--limit", "--colours", "--jots"),
    "Rarer rules": (
        "--repeats",
        "--guess-repeats",
        "--strict",
        "--any-word",
        "--blanks",
        "--symbols",
    ),
    "The server": ("--bind", "--port", "--resume"),
    "Output and saving": ("--plain", "--json", "--no-save", "--force", "--help"),
}
BUILD_GROUPS: Groups = {
    "Reading a file": (
        "--column",
        "--meanings",
        "--where",
        "--sheet",
        "--text",
        "--counts",
        "--ranks",
        "--encoding",
        "--skipped",
    ),
    "Choosing the secrets": ("--lengths", "--repeats", "--phrases", "--screen", "--fold-accents"),
    "Building a language": ("--lexicon", "--recipe"),
}
OWN_GROUPS: dict[str, Groups] = {
    "build": BUILD_GROUPS,
    "rebuild": BUILD_GROUPS,
    "export": {EVERYDAY: ("--length", "--level")},
    "puzzle": {"A sheet to print": ("--sheet", "--count", "--all", "--clues")},
    "study": {"Homework": ("--hand-in", "--name", "--restore")},
    "host": {"Marks": ("--report", "--results")},
    "bench": {"A long search": ("--effort", "--rare-words", "--jobs", "--checkpoint")},
}
"""The groups of single commands. They come before the shared ones, and overrule them."""


class GroupedHelp(TyperCommand):
    """A command whose help lists its options under headings."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for heading, parameters in self._sections(ctx).items():
            rows = [_row(parameter, ctx) for parameter in parameters]
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def _sections(self, ctx: Any) -> dict[str, list[Any]]:
        """Return each heading with its parameters. An option in no group is an everyday one."""
        parameters = self.get_params(ctx)
        arguments = [each for each in parameters if each.param_type_name == "argument"]
        options = [each for each in parameters if each.param_type_name == "option"]
        sections = {"Arguments": arguments, EVERYDAY: options}
        if len(options) < FEWEST_TO_GROUP:
            return sections

        ungrouped = list(options)
        grouped: dict[str, list[Any]] = {}
        for heading, flags in (OWN_GROUPS.get(self.name or "", {}) | SHARED_GROUPS).items():
            members = [each for flag in flags for each in ungrouped if flag in each.opts]
            grouped[heading] = members
            ungrouped = [each for each in ungrouped if each not in members]
        sections[EVERYDAY] = ungrouped + grouped.pop(EVERYDAY, [])
        return sections | grouped


def _row(parameter: Any, ctx: Any) -> tuple[str, str]:
    """Return a parameter's name and its help. An argument's Python type is left out."""
    name, text = parameter.get_help_record(ctx)
    if parameter.param_type_name == "argument":
        return parameter.metavar or name, text
    return name, text
