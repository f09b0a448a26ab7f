"""Each offline command on ten copies of Django beside one, and a tree of 200,000 files."""

from benchmarks.bench import EXPLAINER, copies, django, once, race, run, table
from benchmarks.structure import QUESTION

# A name has ten definitions in ten copies, which `about` would only list, so a line is its target.
ON_A_LINE = "{copy}django/core/paginator.py:27"
COMMANDS = {
    "`files`": ["files"],
    "`decisions`": ["decisions"],
    "`structure`": ["structure"],
    "`ask`": ["ask", QUESTION],
    "`terms`": ["terms", "queryset"],
    "`terms`, no term": ["terms"],
    "`about`, a class": ["about", ON_A_LINE],
    "`about`, a file": ["about", "{copy}django/utils/text.py"],
    "`guide`": ["guide", "-o", "guide"],
}


def many_files(folder):
    for group in range(400):
        (folder / str(group)).mkdir()
        for number in range(500):
            (folder / f"{group}/{number}.md").touch()


def commands():
    rows, folders = [], {django(): "", copies(django(), 10): "copy0/"}
    for label, (name, *rest) in COMMANDS.items():
        one, ten = race(
            *(
                [*EXPLAINER, name, folder, *(word.format(copy=copy) for word in rest)]
                for folder, copy in folders.items()
            )
        )
        rows.append([label, one, ten, f"{ten.seconds / one.seconds:.1f}"])
    table(["command", "Django", "ten times Django", "ratio"], rows)


def main():
    commands()
    refusal = run([*EXPLAINER, "files", once("many-files", many_files)], ok=(2,))
    print(f"200,000 files are refused after {refusal}.\n")
