"""Invented minutes of any size, and a scripted reader for them."""

import random
from datetime import date, timedelta

from tests.scripted import answer, claim, tool

_WORDS = [
    "berth",
    "crane",
    "tide",
    "pilot",
    "cargo",
    "manifest",
    "quay",
    "dredging",
    "customs",
    "ledger",
    "winch",
    "mooring",
]
_TALK = [
    "{} asked whether the {} could wait for the {} review, and nobody was sure.",
    "{} reported on the {} and noted that the {} is slower than it was last month.",
]


def meeting(number, size):
    dice = random.Random(number)
    lines = [f"## Meeting of {date(2020, 1, 1) + timedelta(days=number)}", ""]
    while sum(map(len, lines)) < size:
        lines.append(dice.choice(_TALK).format("Amara", *dice.sample(_WORDS, 2)))
    lines.insert(len(lines) // 2 + 1, f"Decision: buy part number {number} for the yard.")
    return "\n".join(lines) + "\n"


def folder_of(files, size):
    return {f"m{number:03}.md": meeting(number, size) for number in range(files)}


def is_linking(request):
    return request.prompt.startswith("<decisions>")


def decisions_in(request):
    return [
        claim(text.removeprefix("Decision: "), path, text, line, outcome="adopted")
        for path, line, text in request.shown
        if text.startswith("Decision: ")
    ]


def reader(request):
    if is_linking(request):
        return [tool("StructuredOutput", links=[])]
    return [answer(*decisions_in(request))]
