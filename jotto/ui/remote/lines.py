"""The plain view, for a player who is told of others' moves too."""

from jotto.play import events as e
from jotto.ui import narration
from jotto.ui.lines import LineView


class RemoteLines(LineView):
    def label(self, prompt: e.Prompt) -> str:
        return f"{narration.request(prompt, self._setup.rules)}: "
