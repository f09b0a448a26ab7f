"""What every long piece of work is given."""

from dataclasses import dataclass, field

from explainer.runtime.cancellation import Cancellation, Stopped
from explainer.runtime.progress import ProgressSink


@dataclass(frozen=True)
class RunContext:
    cancellation: Cancellation = field(default_factory=Cancellation)
    progress: ProgressSink = field(default_factory=ProgressSink)

    def check(self) -> None:
        """Raises `Stopped` when the work must end."""
        if self.cancellation.stop_reason:
            raise Stopped

    def tick(self, doing: str, done: int, total: int | None = None) -> None:
        """A loop over files calls this for each, to be stopped and to report its progress."""
        self.check()
        self.progress.count(doing, done, total)
