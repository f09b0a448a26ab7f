"""What a block's place in the outline says about it."""

from itertools import pairwise

from explainer.tasks.decisions.offline.blocks import INFORMAL_LEVEL, Block
from explainer.tasks.decisions.offline.languages import Wording
from explainer.tasks.decisions.offline.statements import (
    Label,
    Role,
    read_label,
    stated_outcome,
    subject_words,
)
from explainer.tasks.decisions.offline.votes import read_vote

_LISTING = ("decision", "conclusion", "action", "question", "motion", "proposal")
_LONGEST_SUBJECT = 250
_LONGEST_TOPIC = 6

_Header = list[tuple[str, Label | None]]


class Sections:
    """The entries listed under labels such as "Decisions", and the blocks to pass over."""

    def __init__(self, blocks: list[Block], wording: Wording) -> None:
        self._wording = wording
        self._entries: dict[Block, tuple[Label, str]] = {}
        self._skipped: set[Block] = set()
        self._leads: set[Block] = set()
        following = dict(pairwise(blocks))
        header: _Header = []
        for block in blocks:
            if block.parent in self._skipped or self._is_about_the_past(block):
                self._skipped.add(block)
            elif block.shape == "row":
                header = self._read_row(block, header)
            else:
                header = []
                label = read_label(block.text, wording)
                if label and label.role in _LISTING and not block.text[label.end :].strip():
                    self._read_section(block, label, following.get(block))
                elif block.shape == "heading" and block.children:
                    self._read_roll(block)
                elif block.children and block.text.endswith(":") and block not in self._entries:
                    self._read_lead(block)

    def entry(self, block: Block) -> tuple[Label, str] | None:
        return self._entries.get(block)

    def is_skipped(self, block: Block) -> bool:
        return block in self._skipped or block in self._leads

    def _is_about_the_past(self, block: Block) -> bool:
        is_title = bool(block.children) and len(block.text.split()) <= _LONGEST_TOPIC + 2
        return is_title and bool(self._wording.past_heading.search(block.text))

    def _read_roll(self, heading: Block) -> None:
        """A heading such as "Grants approved", over the things that were."""
        subject, _, last = heading.text.rstrip(":").rpartition(" ")
        if not (subject[-1:].isalpha() and self._wording.verdict.fullmatch(last)):
            return
        names = [x for x in heading.children if x.shape == "item"] or heading.children[:1]
        self._leads.add(heading)
        if names[0].shape != "heading" and not self._wording.nothing.match(names[0].text):
            text = f"{subject} {last}: {'; '.join(name.text for name in names)}"
            self._entries[names[0]] = Label("decision", "", 0), text

    def _read_lead(self, block: Block) -> None:
        """A sentence such as "The board agreed to:", which the list under it completes."""
        *_, (_, sentence) = block.sentences()
        if stated_outcome(sentence, self._wording) == "adopted":
            self._leads.add(block)
            for child in block.children:
                self._entries[child] = Label("decision", "", 0), f"{sentence} {child.text}"

    def _read_section(self, block: Block, label: Label, following: Block | None) -> None:
        entries = block.children
        if not entries and following and following.shape != "heading" and block.text[-1] == ":":
            entries = [following]
        if not entries:
            return
        # A lone "Decision:" in running minutes introduces one paragraph; what comes after it is
        # the meeting going on.
        is_inline = block.shape != "heading" or block.depth == INFORMAL_LEVEL
        is_prose = entries[0].shape == "paragraph" and not entries[0].children
        if label.role in ("motion", "proposal") or (is_inline and is_prose):
            entries = entries[:1]
        # Where entries carry their own labels, the others are commentary.
        if not self._any_labelled(entries, "decision", "motion"):
            for entry in entries:
                self._read_entry(entry, label)

    def _read_entry(self, block: Block, label: Label) -> None:
        text, children, wording = block.text, block.children, self._wording
        if block.shape in ("row", "chat") or wording.courtesy.search(text):
            return
        if self._any_labelled(children, "status", "decision", "motion"):
            return
        is_topic = block.shape == "paragraph" and len(text.split()) <= _LONGEST_TOPIC
        if children and block.shape == "paragraph" and wording.decided.search(text):
            self._leads.add(block)
            self._entries.update((child, (label, child.text)) for child in children)
        elif children and text.endswith(":"):
            items = [child for child in children if child.shape == "item"]
            self._skipped.update(items)
            if items:
                self._entries[block] = label, f"{text} {'; '.join(x.text for x in items)}"
            for child in children:
                if child.shape == "paragraph":
                    self._read_entry(child, label)
        elif block.shape == "heading" or (children and is_topic):
            self._read_topic(block, label)
        elif subject_words(text) or wording.verdict.search(text):
            self._entries[block] = label, text

    def _read_topic(self, topic: Block, label: Label) -> None:
        wording = self._wording
        body = [child for child in topic.children if child.shape in ("item", "paragraph")]
        # Business that is put to the meeting, or that has its own result, is read as it stands.
        if any(wording.request.search(x.text) or wording.verdict.search(x.text) for x in body):
            return
        for child in body:
            if not (wording.courtesy.search(child.text) or wording.nothing.fullmatch(child.text)):
                self._entries[child] = label, f"{topic.text}: {child.text}"

    def _any_labelled(self, blocks: list[Block], *roles: Role) -> bool:
        labels = (read_label(block.text, self._wording) for block in blocks)
        return any(label and label.role in roles for label in labels)

    def _read_row(self, block: Block, header: _Header) -> _Header:
        """Returns the table's header, which is its first row."""
        wording = self._wording
        cells = [cell.strip() for cell in block.text.split("|")]
        first = read_label(cells[0], wording)
        is_form = len(cells) == 2 and first and not cells[0][first.end :]
        if not header:
            self._skipped.add(block)
            return [(cell, read_label(cell, wording)) for cell in cells]
        columns = [None, first] if is_form else [label for _, label in header]
        filled = [(label, cell) for label, cell in zip(columns, cells, strict=False) if cell]
        counts = [
            f"{name}: {cell}"
            for (name, _), cell in zip(header, cells, strict=False)
            if cell.isdigit()
        ]
        if len(counts) == len(filled) and read_vote(tally := ", ".join(counts), wording):
            self._entries[block] = Label("vote", "", 0), tally
            return header
        subject = next((cell for label, cell in filled if not label and subject_words(cell)), "")
        for role in ("decision", "conclusion", "vote", "action"):
            for label, cell in filled:
                if label and label.role == role and not self._wording.nothing.fullmatch(cell):
                    is_named = subject and role != "action" and any(map(str.isalnum, cell))
                    self._entries[block] = label, f"{subject}: {cell}" if is_named else cell
                    return header
        return header


def subject_of(block: Block, wording: Wording, previous: Block | None = None) -> Block | None:
    """The item or heading that a result with no subject of its own belongs to."""
    candidate = block.parent
    # The document's title says nothing of one result, so take the words just before it.
    is_loose = not candidate or (candidate.shape == "heading" and candidate.depth == 1)
    if is_loose and previous and previous.shape != "row":
        candidate = previous
    while candidate:
        label = read_label(candidate.text, wording)
        text = candidate.text[label.end if label else 0 :]
        if len(text) <= _LONGEST_SUBJECT and subject_words(text):
            return candidate
        candidate = candidate.parent
    return None
