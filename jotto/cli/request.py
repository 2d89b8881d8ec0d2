"""A mode and rule options as the command line gave them, over the player's settings."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jotto.cli.launch import library
from jotto.engine import InputError, RulesError
from jotto.engine.phrases import listed, printable
from jotto.files import Output, expanded, settings_file
from jotto.modes import Mode, Options, Setup
from jotto.store.settings import Settings, load_settings
from jotto.words.registry import word_files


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

    def output(self, path: Path, option: str, *, force: bool) -> Output:
        """A file to write, which must not be where the words are read from."""
        name = self.options.dictionary
        inputs = word_files(expanded(name)) if name else []
        return Output(path, option, force=force, inputs=inputs)

    def setup(self) -> Setup:
        try:
            return library().set_up(self.mode, self.options)
        except InputError as error:
            inherited = self.options.given().keys() - self.given.given().keys()
            if not inherited:
                raise
            source = printable(str(settings_file()))
            raise RulesError(f"{error} ({source} sets {listed(sorted(inherited))}.)") from None
