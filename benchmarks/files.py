"""`files` on Django beside repomix and gitingest."""

from benchmarks.bench import EXPLAINER, django, node_modules, python_peer, race, table


def repomix():
    return node_modules("repomix@1.14.0") / ".bin/repomix"


def main():
    # Its token count needs a download, and is optional; without it, gitingest is faster still.
    ingest = "import sys, tiktoken; tiktoken.get_encoding = lambda _: int('skipped'); "
    ingest += "from gitingest import ingest; ingest(sys.argv[1], output='out.txt')"
    ours, *peers = race(
        [*EXPLAINER, "files", django()],
        [repomix(), django(), "-o", "out.xml"],
        [python_peer("gitingest==0.3.1") / "python", "-c", ingest, django()],
    )
    rows = [
        [name, peer, ours, f"{peer.seconds / ours.seconds:.1f}"]
        for name, peer in zip(("repomix 1.14.0", "gitingest 0.3.1"), peers, strict=True)
    ]
    table(["peer", "the peer", "explainer files", "times as fast"], rows)
