"""A mode and rule options as the command line gave them, over the player's settings."""

from dataclasses import dataclass
from functools import cached_property

from jotto.cli.launch import library
from jotto.engine import InputError, RulesError
from jotto.engine.phrases import listed, printable
from jotto.modes import Mode, Options, Setup
from jotto.store.folders import settings_file
from jotto.store.settings import Settings, load_settings


@dataclass(frozen=True)
class Request:
    named: Mode | None
    given: Options

    @cached_property
    def settings(self) -> Settings:
        return load_settings()

    @property
    def mode(self) -> Mode:
        return self.named or self.settings.mode

    @property
    def options(self) -> Options:
        return self.given.over(self.settings.options[self.mode])

    def setup(self) -> Setup:
        try:
            return library().set_up(self.mode, self.options)
        except InputError as error:
            inherited = self.options.given().keys() - self.given.given().keys()
            if not inherited:
                raise
            source = printable(str(settings_file()))
            raise RulesError(f"{error} ({source} sets {listed(sorted(inherited))}.)") from None
