"""`terms --glossary` beside Vale, with the same 20 rules, on sites that you have checked out.

python -m benchmarks.vale FOLDER ...

It needs `vale` on PATH and, for MDX and reStructuredText, `mdx2vast` and docutils' `rst2html`. It
prints every finding that only one of the two has, so that each can be judged.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.bench import EXPLAINER, run, table

RULES = {
    "JavaScript": ["JS", "Javascript", "javascript"],
    "TypeScript": ["TS", "Typescript", "typescript"],
    "GitHub": ["Github", "github"],
    "macOS": ["MacOS", "OSX", "OS X"],
    "JSON": ["Json", "json"],
    "URL": ["Url", "url"],
    "Python": ["python"],
    "email": ["e-mail"],
    "website": ["web site"],
    "filename": ["file name"],
    "file system": ["filesystem"],
    "backend": ["back-end", "back end"],
    "frontend": ["front-end", "front end"],
    "allowlist": ["whitelist"],
    "repository": ["repo"],
    "configuration": ["config"],
    "documentation": ["docs"],
    "for example": ["e.g"],
    "through": ["via"],
    "use": ["utilize"],
}
SUFFIXES = ("md", "mdx", "rst", "adoc")


def write_rules(home):
    """Both tools ignore case, except in a rule that is about case."""
    rows = [f'{term},"{",".join(forms)}"' for term, forms in RULES.items()]
    (home / "glossary.csv").write_text("\n".join(["preferred,avoid", *rows]))
    (styles := home / "styles/Terms").mkdir(parents=True)
    for by_case in (True, False):
        swap = {
            form.replace(".", r"\."): term
            for term, forms in RULES.items()
            for form in forms
            if (form.lower() == term.lower()) == by_case
        }
        rule = {"extends": "substitution", "message": "%s, not %s", "ignorecase": not by_case}
        lines = [f"{key}: {json.dumps(value)}" for key, value in (rule | {"swap": swap}).items()]
        (styles / f"Case{by_case}.yml").write_text("\n".join(lines))
    (home / "vale.ini").write_text("StylesPath = styles\n[*]\nBasedOnStyles = Terms\n")


def compare(folder, home):
    only = [part for suffix in SUFFIXES for part in ("--include", f"*.{suffix}")]
    glossary = ["--glossary", home / "glossary.csv", "--engine", "offline", "--format", "json"]
    ours = run([*EXPLAINER, "terms", folder, *glossary, *only])
    options = ["--config", home / "vale.ini", "--glob", f"*.{{{','.join(SUFFIXES)}}}"]
    vale = run(["vale", *options, "--output", "JSON", "."], cwd=folder, ok=(0, 1))
    mine = Counter(
        (row["path"], row["line"], row["form"]) for row in json.loads(ours.output)["breaches"]
    )
    theirs = Counter(
        (path, alert["Line"], alert["Match"])
        for path, alerts in json.loads(vale.output).items()
        for alert in alerts
    )
    rows = [
        ["explainer", mine.total(), (mine - theirs).total(), ours],
        ["Vale", theirs.total(), (theirs - mine).total(), vale],
    ]
    table([folder.name, "findings", "that the other lacks", "time"], rows)
    for tool, findings in (("explainer", mine - theirs), ("Vale", theirs - mine)):
        for path, line, form in sorted(findings.elements()):
            text = (folder / path).read_text().split("\n")[line - 1]
            at = max(0, text.find(form.split(" ")[0]) - 50)
            print(f"only {tool}: {form}: {path}:{line}: {text[at : at + 120].strip()}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        write_rules(Path(temporary))
        for argument in sys.argv[1:] or sys.exit(__doc__):
            compare(Path(argument).resolve(), Path(temporary))
