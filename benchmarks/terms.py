"""`terms` beside ripgrep, on Django."""

import json
import re
import shutil
from collections import Counter

from benchmarks.bench import EXPLAINER, django, race, report, run, table


def hundred_terms():
    """The commonest words of six letters or more in its Python files, after the first hundred."""
    text = " ".join(file.read_text() for file in sorted(django().rglob("*.py")))
    return [word for word, _ in Counter(re.findall(r"\b[a-z]{6,}\b", text)).most_common(200)[100:]]


def missed(folder, term):
    """Hits of `rg -iw` in the files that we read, and how many of them are not among ours."""
    ours = report("terms", folder, term)
    places = {(o["path"], o["line"], o["column"]) for o in ours["occurrences"]}
    read = {file["path"] for file in ours["coverage"]["files"] if file["state"] == "read"}
    theirs = set()
    for line in run(["rg", "-iwF", "--json", term, "."], cwd=folder).output.split("\n")[:-1]:
        hit = json.loads(line)["data"]
        for match in hit.get("submatches", ()) if "text" in hit.get("lines", {}) else ():
            column = len(hit["lines"]["text"].encode()[: match["start"]].decode()) + 1
            if (path := hit["path"]["text"].removeprefix("./")) in read:
                theirs.add((path, hit["line_number"], column))
    return len(places), len(theirs), theirs - places


def main():
    if not shutil.which("rg"):
        return print("Install ripgrep to run this one.\n")
    command = [*EXPLAINER, "terms", django()]
    grep, one, hundred = race(
        ["rg", "-iw", "queryset", django()],
        [*command, "queryset"],
        [*command, *hundred_terms()],
        rounds=5,
    )
    rows = [
        ["`rg -iw queryset`", grep, ""],
        ["one term", one, f"{one.seconds / grep.seconds:.0f} times ripgrep's"],
        ["100 terms", hundred, f"{hundred.seconds / one.seconds:.1f} times one term's"],
    ]
    table(["work", "time", "ratio"], rows)
    counts = {term: missed(django(), term) for term in ("queryset", "middleware", "password")}
    rows = [[term, ours, theirs, len(lost)] for term, (ours, theirs, lost) in counts.items()]
    return table(["term", "our occurrences", "hits of `rg -iw`", "of those, not ours"], rows)
