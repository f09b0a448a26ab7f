"""Each offline command on ten copies of Django beside one, and a tree of 200,000 files."""

from benchmarks.bench import EXPLAINER, copies, django, once, race, run, table
from benchmarks.structure import QUESTION

COMMANDS = [
    ["files"],
    ["decisions"],
    ["structure"],
    ["ask", QUESTION],
    ["terms", "queryset"],
    ["terms"],
]


def many_files(folder):
    for group in range(400):
        (folder / str(group)).mkdir()
        for number in range(500):
            (folder / f"{group}/{number}.md").touch()


def main():
    rows = []
    for name, *rest in COMMANDS:
        one, ten = race(*([*EXPLAINER, name, f, *rest] for f in (django(), copies(django(), 10))))
        rows.append(
            [
                f"`{name}`" + ", no term" * (name == "terms" and not rest),
                one,
                ten,
                f"{ten.seconds / one.seconds:.1f}",
            ]
        )
    table(["command", "Django", "ten times Django", "ratio"], rows)
    refusal = run([*EXPLAINER, "files", once("many-files", many_files)], ok=(2,))
    print(f"200,000 files are refused after {refusal}.\n")
