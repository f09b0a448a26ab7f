"""The coverage is the whole answer."""

from explainer.tasks.base import Draft, Task
from explainer.tasks.files import Files

TASK = Task[Files, Draft](
    survey=lambda inquiry: Draft(inquiry.corpus),
    offline=Draft.all_read,
    assemble=Draft.with_results,
    uses_model=lambda request: False,
    accepts_empty=lambda corpus: bool(corpus.left_out),
)
