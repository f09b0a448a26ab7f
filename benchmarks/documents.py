"""Silent misreads of public test files, beside markitdown.

The files are Apache Tika's, at the commit that documents.toml names. Point EXPLAINER_TIKA at
a checkout of it.
"""

import json
import os
import re
import sys
import tomllib
from collections import Counter
from pathlib import Path

from benchmarks.bench import python_peer, run, table

PEER = "markitdown[docx,pdf,pptx,xlsx]==0.1.10"
VERDICTS = ("right", "said", "silent")

# Each prints, for every file, its text and its remark. A file that is refused has no text.
OURS = """
from explainer.corpus.read import read_document
def read(file):
    document = read_document(file, file)
    return document.text, document.remark or ""
"""
THEIRS = """
from markitdown import MarkItDown
converter = MarkItDown()
def read(file):
    return converter.convert_local(file).markdown, ""
"""
EACH = """
import json, sys
def attempt(file):
    try:
        return read(file)
    except Exception:
        return None, ""
print(json.dumps([attempt(file) for file in sys.argv[1:]]))
"""


def verdict(text, remark, pattern, word):
    """A wrong reading is `said` if the file was refused, or a remark names the kind of fault."""
    if text is None:
        return "said"
    plain = " ".join(re.sub(r"\*+|\\(?=[\W_])", "", text).lower().split())
    # A reader that hands back RTF's own source has not read it, whatever words are in there.
    is_source = plain.startswith(("{\\rtf", "{rtf"))
    is_found = re.search(pattern.removeprefix("!"), plain) is not None
    if is_found != pattern.startswith("!") and not is_source:
        return "right"
    return "said" if word in remark else "silent"


def main():
    if not (checkout := os.environ.get("EXPLAINER_TIKA")):
        print("Skipped: set EXPLAINER_TIKA to a checkout of Apache Tika.\n")
        return
    kinds = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    modules = Path(checkout, "tika-parsers/tika-parsers-standard/tika-parsers-standard-modules")
    paths = {file.name: file for file in sorted(modules.resolve().glob("*/**/test-documents/*"))}
    names = sorted({name for checks in kinds.values() for name, _, _ in checks})
    readers = {
        "explainer": [sys.executable, "-c", OURS + EACH],
        "markitdown": [python_peer(PEER) / "python", "-c", THEIRS + EACH],
    }
    counts, silent = Counter(), []
    for reader, command in readers.items():
        results = json.loads(run([*command, *(paths[name] for name in names)]).output)
        read = dict(zip(names, results, strict=True))
        for kind, checks in kinds.items():
            for name, pattern, word in checks:
                found = verdict(*read[name], pattern, word)
                counts.update([(reader, kind, found), (reader, "all", found)])
                if Path(name).suffix in (".docx", ".pdf", ".pptx", ".xlsx"):
                    counts[reader, "the formats that both read", found] += 1
                if (reader, found) == ("explainer", "silent"):
                    silent.append([name, f"`{pattern}`"])
    rows = [
        [kind, *(" / ".join(str(counts[r, kind, v]) for v in VERDICTS) for r in readers)]
        for kind in (*kinds, "all", "the formats that both read")
    ]
    table([f"kind: {' / '.join(VERDICTS)}", *readers], rows)
    table(["explainer's silent misreads", "pattern"], silent)
