"""Read the blocks in order, keeping track of the section and of the motion on the floor."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from explainer.tasks.decisions.finding import Finding, Kind, Result
from explainer.tasks.decisions.offline.blocks import Block, Span
from explainer.tasks.decisions.offline.languages import Phrases, Wording
from explainer.tasks.decisions.offline.sections import Sections, subject_of
from explainer.tasks.decisions.offline.statements import (
    Label,
    add_details,
    bare_verdict,
    labelled_outcome,
    read_label,
    stated_outcome,
    subject_words,
)
from explainer.tasks.decisions.offline.votes import read_vote, threshold

_SPEAKER = re.compile(r"([^\W\d][\w.'-]{0,20}(?: [A-ZÀ-Þ][\w.'-]{0,20}){0,2}): (?!\d)")
_TURNS = 3
"""A name that starts this many blocks is a speaker, not a subject."""
_DEBATE = 40
"""The most lines between a motion and its result."""
_ECHO = 2
"""The most lines between two statements of one result."""
_LONGEST_TEXT = 600


@dataclass
class _Motion:
    text: str
    block: Block
    span: Span
    formal: bool
    """It was moved, so it is reported even if nothing comes of it."""
    finding: Finding | None = None
    """Set for a resolution, which stands unless a later result says otherwise."""


class Reader:
    def __init__(self, blocks: list[Block], wording: Wording) -> None:
        self._blocks = blocks
        self._wording = wording
        self._sections = Sections(blocks, wording)
        self._turns = Counter(m[1] for block in blocks if (m := _SPEAKER.match(block.text)))
        self._findings: list[Finding] = []
        self._motion: _Motion | None = None
        self._latest: Finding | None = None
        self._counted_last = False
        self._previous: Block | None = None

    def read(self) -> list[Finding]:
        for block in self._blocks:
            if self._motion and block.line - self._motion.span[1] > _DEBATE:
                self._close_motion()
            if not self._sections.is_skipped(block):
                self._read_block(block)
            self._previous = block
        self._close_motion()
        return [f for f in self._findings if not self._wording.procedure.search(f.text)]

    def _read_block(self, block: Block) -> None:
        wording, start = self._wording, 0
        label = read_label(block.text, wording)
        spoken = block.shape == "chat" or block.text.startswith(("…", "..."))
        if not label and (name := _SPEAKER.match(block.text)) and self._turns[name[1]] >= _TURNS:
            spoken, start = True, name.end()
            label = read_label(block.text[start:], wording)
        if label and not block.text[start + label.end :].strip():
            if not bare_verdict(label.word, wording) or block.text.endswith(":") or spoken:
                if label.role == "vote":
                    self._read_tally(block)
                return
            label = None
        if not label and block.shape == "heading" and not wording.verdict.search(block.text):
            self._close_motion()
            self._latest = None
        if label and label.role != "status":
            start += label.end
            self._record(block, label, block.text[start:].strip(), start)
        elif entry := self._sections.entry(block):
            self._record(block, *entry)
        elif not label:
            self._read_sentences(block, start, spoken)

    def _record(self, block: Block, label: Label, text: str, start: int = 0) -> None:
        wording, span = self._wording, block.span()
        if wording.nothing.fullmatch(text.strip(" .()")) or not any(map(str.isalnum, text)):
            return
        if label.role in ("action", "question"):
            self._add(text, span, kind="action" if label.role == "action" else "question")
        elif label.role in ("motion", "proposal"):
            inner = read_label(text, wording)
            self._open_motion(
                text[inner.end if inner else 0 :], block, span, label.role == "motion"
            )
            self._read_sentences(block, start, spoken=False, results_only=True)
        elif label.role == "vote":
            if outcome := stated_outcome(text, wording) or self._counted(text):
                self._settle(block, text, span, outcome)
        elif wording.undecided.search(text) and not stated_outcome(text, wording):
            self._add(text, span, kind="question")
        elif not all(part.endswith("?") for part in text.split(". ")):
            self._read_decision(block, label, text)

    def _read_decision(self, block: Block, label: Label, text: str) -> None:
        wording, span = self._wording, block.span()
        vote = read_vote(text, wording)
        if self._lacks_subject(text) or (vote and len(vote.text) > len(text) / 2):
            outcome = stated_outcome(text, wording) or self._counted(text)
            self._settle(block, text, span, outcome or labelled_outcome(text, wording))
            return
        motion = self._motion
        if motion and not motion.finding:
            if motion.formal and motion.block is self._previous:
                self._motion = _Motion(text, block, span, formal=True)
                return
            if subject_words(motion.text) & subject_words(text):
                self._motion = None
        if len(subject_words(text)) == 1 and (subject := subject_of(block, wording)):
            text = f"{subject.text.rstrip('.:')}: {text}"
        self._close_motion()
        finding = self._add(text, span, outcome=labelled_outcome(f"{label.word}: {text}", wording))
        self._motion = _Motion(text, block, span, formal=False, finding=finding)

    def _read_tally(self, block: Block) -> None:
        """A vote whose counts are listed under it."""
        text = ", ".join(child.text for child in block.children[:4])
        if outcome := self._counted(text):
            self._settle(block, text, block.children[0].span(), outcome)

    def _read_sentences(
        self, block: Block, start: int, spoken: bool, results_only: bool = False
    ) -> None:
        wording = self._wording
        if not _any_cue(wording).search(block.text):
            return
        before: tuple[str, Span] | None = None
        for offset, sentence in block.sentences(start):
            span = block.span(offset, offset + len(sentence))
            label = read_label(sentence, wording) if offset > start else None
            if label and label.role != "status" and (rest := sentence[label.end :]):
                if not results_only or label.role == "vote":
                    self._record(block, label, rest, len(block.text))
            elif outcome := self._outcome(sentence, spoken):
                if not results_only or self._lacks_subject(sentence):
                    self._settle(block, sentence, span, outcome, before)
            elif results_only:
                pass
            elif wording.motion.search(sentence) and not sentence.endswith("?"):
                if subject_words(sentence) and not wording.retold.search(sentence):
                    self._open_motion(sentence, block, span, formal=not spoken)
            elif wording.undecided.search(sentence) and not spoken:
                self._add(sentence, span, kind="question")
            elif wording.proposal.search(sentence) and not (self._motion and self._motion.formal):
                self._open_motion(sentence, block, span, formal=False)
            before = sentence, span

    def _outcome(self, sentence: str, spoken: bool) -> Result | None:
        wording = self._wording
        # One person's "agreed" is an opinion.
        if spoken and not wording.collective.search(sentence):
            return None
        outcome = stated_outcome(sentence, wording)
        if not outcome and self._motion and wording.assent.fullmatch(sentence.rstrip(".!")):
            return "adopted"
        if outcome == "unresolved" and not self._motion and self._lacks_subject(sentence):
            return None
        if outcome or spoken:
            return outcome
        vote = read_vote(sentence, wording)
        is_vote = vote and (vote.ayes is not None or not subject_words(sentence))
        return self._counted(sentence) if is_vote and not wording.retold.search(sentence) else None

    def _counted(self, text: str) -> Result | None:
        vote = read_vote(f"vote {text}", self._wording)
        context = f"{self._motion.text if self._motion else ''} {text}"
        if self._previous:
            context += f" {self._previous.text[-_LONGEST_TEXT:]}"
        return vote.outcome(threshold(context, self._wording)) if vote else None

    def _lacks_subject(self, text: str) -> bool:
        wording = self._wording
        refers_back = wording.refers_back.match(text) or wording.assent.fullmatch(text.rstrip(".!"))
        return bool(refers_back) or not subject_words(text)

    def _settle(
        self,
        block: Block,
        text: str,
        span: Span,
        outcome: Result,
        before: tuple[str, Span] | None = None,
    ) -> None:
        """Record a result, joined to whatever it is the result of."""
        motion, latest, wording = self._motion, self._latest, self._wording
        vote = read_vote(text, wording)
        is_count = bool(vote and vote.ayes is not None and not stated_outcome(text, wording))
        follows_count, self._counted_last = self._counted_last, is_count
        is_echo = False
        if latest and self._echoes(latest, block, span):
            # A count and a sentence side by side are one result; two counts are two.
            if is_count:
                is_echo = not any(map(str.isdigit, latest.vote or ""))
            elif follows_count:
                is_echo = bool(subject_words(text) & subject_words(latest.text))
        answers = motion and (is_count or self._answers(motion, text, span))
        if not (self._lacks_subject(text) or is_echo or answers):
            self._close_motion()
            self._add(text, span, outcome=outcome)
            return
        self._motion = None
        if motion and motion.finding:
            finding = motion.finding
            if outcome == "adopted":  # A motion to put something off has carried.
                outcome = finding.outcome or outcome
        elif motion:
            finding = self._add(f"{motion.text.rstrip('.')}. {text}", motion.span)
            if outcome == "adopted" and wording.postponing.search(motion.text):
                outcome = "deferred"
        elif latest and self._echoes(latest, block, span):
            finding = latest
            if follows_count and not self._lacks_subject(text):
                finding.text = f"{finding.text} {text}"[:_LONGEST_TEXT]
            # The chair's word on the result outranks the arithmetic.
            if is_count or (outcome == "adopted" and not follows_count):
                outcome = finding.outcome or outcome
        elif before:
            finding = self._add(f"{before[0]} {text}", before[1])
        elif subject := subject_of(block, wording, self._previous):
            finding = self._add(f"{subject.text.rstrip('.:')}: {text}", subject.span())
        else:
            return
        finding.outcome = outcome
        finding.spans.insert(0, span)
        add_details(finding, text, wording)

    def _answers(self, motion: _Motion, text: str, span: Span) -> bool:
        if self._wording.refers_back.search(text):
            return True
        is_next = span[0] - motion.span[1] <= _ECHO
        return motion.formal and (is_next or bool(subject_words(motion.text) & subject_words(text)))

    def _echoes(self, latest: Finding, block: Block, span: Span) -> bool:
        end = latest.spans[0][1]
        previous = self._previous
        follows = previous and previous.span()[1] == end and span[0] - end <= _ECHO + 1
        return end >= block.line or bool(follows)

    def _open_motion(self, text: str, block: Block, span: Span, formal: bool) -> None:
        self._close_motion()
        self._motion = _Motion(text, block, span, formal)

    def _close_motion(self) -> None:
        motion, self._motion = self._motion, None
        if motion and motion.formal:
            self._add(motion.text, motion.span, outcome="unresolved")

    def _add(
        self, text: str, span: Span, kind: Kind = "decision", outcome: Result | None = None
    ) -> Finding:
        text = " ".join(text.split())
        if len(text) > _LONGEST_TEXT:
            text = text[:_LONGEST_TEXT].rsplit(" ", 1)[0] + "…"
        finding = Finding(text=text, spans=[span], kind=kind, outcome=outcome)
        add_details(finding, text, self._wording)
        self._findings.append(finding)
        if kind == "decision":
            self._latest = finding
        return finding


@cache
def _any_cue(wording: Wording) -> Phrases:
    """One search that rules out most blocks."""
    names = (
        "decided rejected deferred unresolved undecided verdict assent motion proposal unanimous"
        " votes_against abstentions vote_label decision_label action_label"
    )
    return Phrases(getattr(wording, name).source for name in names.split())
