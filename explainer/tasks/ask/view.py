"""Sets a model's answer as running text. Passages that code found stay a list."""

from explainer.render.blocks import Block, Prose
from explainer.render.view import View


class AskView(View[dict[str, object]]):
    def body(self) -> list[Block]:
        is_answer = self.report.engine == "agent" and self.report.claims
        return [Prose("", self.report.claims)] if is_answer else super().body()
