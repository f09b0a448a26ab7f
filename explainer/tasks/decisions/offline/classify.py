"""Says what a block states, from its own words and the label that it stands under."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.offline.blocks import INFORMAL_LEVEL, TextBlock, sentences
from explainer.tasks.decisions.offline.details import owners, read_action
from explainer.tasks.decisions.offline.languages import Wording
from explainer.tasks.decisions.offline.outcomes import is_bare, recorded, reported
from explainer.tasks.decisions.offline.statements import Label, Statement, read_label, subject_words
from explainer.tasks.decisions.offline.votes import read_ballot, read_vote

_SHORT = 60  # characters, at most, in a topic's title
_REMEMBERED = 6  # earlier sentences that may name a result's subject


class Lead(NamedTuple):
    """Says how a block introduces its children: as a label would, and with words to put first."""

    role: str  # a label's, or "skip" for children that are not to be read
    prefix: str = ""
    took_items: bool = False  # its own entry holds the list items below it


Classified = tuple[list[Statement], Lead | None]


def statements(blocks: list[TextBlock], wording: Wording) -> Iterator[Statement]:
    leads: dict[TextBlock | None, Lead | None] = {}
    for block in blocks:
        found, leads[block] = classify(block, leads.get(block.parent), wording)
        yield from found


def classify(block: TextBlock, lead: Lead | None, wording: Wording) -> Classified:
    """Returns what `block` states, given its parent's lead, and its own lead for its children."""
    text, is_heading = block.text, block.shape == "heading"
    whole = Statement("topic", block, text, block.span())
    topic = [whole] if is_heading or (block.numbered and block.depth < 2) else []
    is_taken = lead and (lead.role == "skip" or (lead.took_items and block.shape == "item"))
    if is_taken or (block.children and len(text) < _SHORT and wording.past_heading.search(text)):
        return topic, Lead("skip")
    if block.cells and (row := _row(whole, wording)):
        return row, None
    speech = text.partition(": ")[2] if block.spoken and text[0] not in "…." else text
    if not (label := read_label(speech, wording)) and (ballot := read_ballot(text, wording)):
        return [replace(whole, role="ballot", vote=ballot)], None
    if label and label.text:
        found, own = _labelled(whole, label, wording)
        return (topic if is_heading and label.role != "vote" else []) + found, own
    if label and ((block.children and not block.numbered) or not wording.verdicts.kind(label.word)):
        if label.role == "vote":
            return [replace(whole, role="sign")], None
        prefix = f"{label.word}: " if wording.verdicts.kind(label.word) else ""  # "Deferred:"
        # The "Conclusion" of a whole meeting holds its closing remarks.
        is_last = not block.parent or (block.parent.is_title and block.parent.children[-1] is block)
        is_remarks = is_heading and is_last and all(x.shape != "item" for x in block.children)
        return [], None if is_remarks and wording.closing.kind(text) else Lead(label.role, prefix)
    if lead and (listed := _listed(whole, lead, wording)):
        return listed
    if is_heading and wording.approved_list.kind(text):
        return topic, Lead("decision", f"{text.rstrip(':')}: ")
    found = list(_sentences(whole, speech, wording))
    opens_list = block.children and text[-1] == ":" and not wording.voters.search(text)
    if opens_list and found and found[-1].text[-1] == ":" and found[-1].outcome == "adopted":
        *found, last = found  # "We agreed to:" opens a list of decisions, or of one's details.
        if sum(x.text.count(" ") < 2 for x in block.children) < 2:
            return topic + found, Lead("decision", f"{last.text} ")
        joined, own = _labelled(last, Label("decision", "", last.text), wording)
        return topic + found + joined, own
    if is_heading:  # A heading names a motion before it is moved, and "CARRIED" is no new topic.
        topic = [] if found and is_bare(text, wording) else topic
        found = [replace(x, role="proposal") if x.role == "motion" else x for x in found]
    return topic + found, None


def _listed(whole: Statement, lead: Lead, wording: Wording) -> Classified | None:
    """Reads a block below a label such as "Decisions", if it is one of the things listed."""
    block, text, parent = whole.block, whole.text, whole.block.parent
    # A "Decision:" in running minutes introduces one paragraph, and then the meeting goes on.
    is_inline = parent and (parent.shape != "heading" or parent.depth == INFORMAL_LEVEL)
    is_single = lead.role in ("motion", "proposal") or (is_inline and block.shape == "paragraph")
    if (block.earlier and (is_single or block.spoken)) or block.cells:
        return None
    results = (wording.request.search(x.text) or reported(x.text, wording) for x in block.children)
    if lead.role != "action" and (wording.no_decision.search(text) or any(results)):
        return None
    is_owner = lead.role == "action" and block.children and (text[-1] == ":" or " " not in text)
    if is_owner or (block.shape == "heading" and text[-1] != ":"):
        ends_tasks = lead.role == "action" and not is_owner and text.count(" ") > 3
        return None if ends_tasks else ([whole], Lead(lead.role, f"{text.rstrip(':')}: "))
    if wording.nothing.kind(text) or (lead.role == "action" and wording.no_task.search(text)):
        return None
    return _labelled(whole, Label(lead.role, "", lead.prefix + text), wording)


def _labelled(whole: Statement, label: Label, wording: Wording) -> Classified:
    role, text, children, own = label.role, label.text, whole.block.children, None
    items = [x.text for x in children if x.shape == "item"] if text[-1] == ":" else []
    if not all(read_ballot(item, wording) for item in items):
        text, own = f"{text} {'; '.join(items)}", Lead(role, took_items=True)
        whole = replace(whole, span=(whole.span[0], min(children[-1].line, whole.span[0] + 10)))
    if wording.nothing.kind(text) or wording.blank.kind(text) or wording.states.kind(text):
        return [], None
    stated = replace(whole, text=text, vote=read_vote(f"{label.word}: {text}", wording))
    if role == "action":
        action = read_action(text, whole.span, wording, children[-1].text if children else "")
        if label.word and wording.only_names.match(text) and text.istitle():  # "Action: Clerk"
            action.owner, action.text = owners(text), f"{label.word}: {text}"
        return [replace(stated, role="action", text=action.text, entry=action)], own
    if role in ("motion", "proposal"):
        found = [x for x in _sentences(whole, text, wording) if x.role in ("result", "sign")]
        results = [x for x in found if wording.formal.search(x.text) or is_bare(x.text, wording)]
        text = (results and text.partition(results[0].text)[0]) or text
        results += [replace(whole, role="sign")] if found else []
        moved = replace(whole, role="motion" if role == "motion" else "proposal", text=text)
        return [moved, *results], own
    first, vote = next(sentences(text))[1], stated.vote
    if role == "vote" or (vote and vote.ayes is not None and len(vote.text) > len(text) / 2):
        outcome = reported(text, wording)
        return [replace(stated, role="result" if outcome or vote else "sign", outcome=outcome)], own
    is_undecided = wording.undecided.search(first) and not reported(first, wording)
    if role == "question" or (is_undecided and not wording.later.search(text)):
        return [replace(stated, role="question")], own
    outcome = "deferred" if is_undecided else recorded(label._replace(text=text), wording)
    return [replace(stated, role="resolution", outcome=outcome)], own


def _sentences(whole: Statement, text: str, wording: Wording) -> Iterator[Statement]:
    """Reads the running text with which the block ends."""
    block, before = whole.block, whole.before
    for offset, sentence in sentences(text) if wording.cues.search(text) else ():
        start = max(0, len(block.text) - len(text)) + offset
        span = block.span(start, start + len(sentence))
        stated = Statement("sign", block, sentence, span, before=before)
        if offset and (label := read_label(sentence, wording)) and label.text.strip(":"):
            yield from _labelled(stated, label._replace(text=label.text.strip(":")), wording)[0]
        elif wording.cues.search(sentence):
            yield from _sentence(stated, wording)
        before = (sentence, span), *before[:_REMEMBERED]


def _sentence(stated: Statement, wording: Wording) -> Iterator[Statement]:
    text, spoken = stated.text, stated.block.spoken
    outcome, vote = reported(text, wording), read_vote(text, wording)
    is_fact = not (text[-1] == "?" or wording.retold.search(text) or wording.supposing.match(text))
    is_count = is_fact and vote and (vote.ayes is not None or not subject_words(text, wording))
    if spoken and not wording.collective.search(text):
        outcome = None  # One person's "agreed" is an opinion.
    if is_motion := is_fact and wording.motion.search(text):
        yield replace(stated, role="proposal" if spoken else "motion")
    if outcome or is_count:
        yield replace(stated, role="result", outcome=outcome, vote=vote)
    elif wording.assent.kind(text):
        yield replace(stated, outcome="adopted")
    elif wording.undecided.search(text) and not spoken:
        yield replace(stated, role="question")
    elif not is_motion and wording.proposal.search(text):
        yield replace(stated, role="suggestion")
    elif wording.voting.search(text):
        yield stated


def _row(whole: Statement, wording: Wording) -> list[Statement]:
    """Reads a row by its columns, if they are those of minutes or of a register."""
    cells: dict[str | None, str] = {}
    for name, cell in whole.block.cells:
        if wording.tick.kind(cell) and wording.verdicts.kind(name):
            name, cell = "status", name
        role = wording.columns.kind(name) or wording.labels.kind(name)
        is_filled = role in ("vote", "due") or any(map(str.isalpha, cell))
        if is_filled and not wording.nothing.kind(cell):
            cells.setdefault(role, cell)
    counts = ", ".join(f"{name}: {n}" for name, n in whole.block.cells if wording.sides.kind(name))
    vote = read_vote(counts or f"vote {cells.get('vote')}", wording)
    status, decision = cells.get("status", ""), cells.get("decision") or cells.get("conclusion")
    if "motion" in cells:
        status, decision = status or decision or "", None
    topic = next(filter(None, map(cells.get, ("motion", "proposal", "topic", None))), "")
    owner, found = owners(cells.get("owner", "")), []
    if (task := cells.get("action")) and is_bare(task, wording) and reported(task, wording):
        decision = task  # Councils head their results "Action".
    elif task:
        action = read_action(task, whole.span, wording, status)
        action.owner, action.due = owner or action.owner, cells.get("due") or action.due
        found, status = [replace(whole, role="action", text=action.text, entry=action)], ""
    outcome = reported(status or cells.get("vote", ""), wording)
    if not (decision or outcome or vote or (status and "motion" in cells)):
        return found
    if status and not outcome and not (decision and wording.in_force.match(status)):
        outcome = "unresolved" if wording.pending.match(status) else "unclear"
    outcome = outcome or (recorded(Label("decision", "", decision), wording) if decision else None)
    text = ": ".join(filter(None, (topic.rstrip("."), decision or status or (vote and vote.text))))
    entry = Finding(text=text, owner=owner) if subject_words(text, wording) else None
    result = replace(whole, role="result", text=text, outcome=outcome, vote=vote, entry=entry)
    return [result, *found]
