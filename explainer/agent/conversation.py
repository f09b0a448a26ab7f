"""One conversation with the model, as a pure step from a state and an event to actions."""

from dataclasses import dataclass, field, replace

from explainer.agent import failures, guard
from explainer.agent.answers import Answers, Checker
from explainer.agent.events import (
    Connected,
    Ending,
    Failed,
    ModelStopped,
    Permit,
    ReadReturned,
    Record,
    Rejected,
    Requesting,
    ResponseBegan,
    ResponseEnded,
    ResultsReady,
    Retrying,
    SearchReturned,
    Shorten,
    Starting,
    Tell,
    ToolCall,
)
from explainer.agent.guard import ANSWER_TOOL, TOOLS
from explainer.agent.job import Reading, Result, Shortage
from explainer.agent.meter import Meter
from explainer.agent.templates import notice
from explainer.model.report import StopReason
from explainer.runtime.progress import Progress

MAX_RETRIES = 6
_MAX_REPAIRS = 2
_CHEAP_TO_RESEND = 6_000  # tokens
_LOST_AFTER = 8.0  # seconds; a request that failed sooner never reached a model
_LIMIT_NAMES: dict[StopReason, str] = {"max_turns": "turn", "budget": "size", "timeout": "time"}
_REFUSAL = "The model declined to answer. Try another --model, or --engine offline."

Action = Ending | Permit | Shorten | Tell | Record | Progress


@dataclass(frozen=True)
class State:
    checker: Checker
    meter: Meter
    service: str
    """The name of the model's service, for messages."""
    answers: Answers = field(default_factory=Answers)
    returned: tuple[ReadReturned, ...] = ()
    """What the tools have returned."""
    carried: tuple[ReadReturned, ...] = ()
    """The part of that which a request has carried to the model."""
    tool_calls: int = 0
    repairs: int = 0
    answered_this_turn: bool = False
    unfinished_answer: str = ""
    wound_down_for: StopReason | None = None
    short_of: Shortage | None = None
    """Set once a result has been cut, or the model told to answer, for lack of this."""
    rejection: Rejected | None = None
    """The API's own words on the present request."""
    retries: int = 0
    pauses: int = 0
    streams_eagerly: bool = True
    is_continued: bool = False
    ending: Ending | None = None


Step = tuple[State, list[Action]]


def step(state: State, event: object) -> Step:
    """Returns the next state, and what to do. `event` is one of those in `events`."""
    match event:
        case ResponseBegan(model, tokens):
            meter = state.meter.with_new_turn(model, tokens)
            state = replace(state, answered_this_turn=False, unfinished_answer="")
            state = replace(state, rejection=None, retries=0)
            return replace(state, meter=meter, carried=state.returned), []
        case ResponseEnded():
            return _on_response(state, event)
        case ToolCall():
            return _on_tool_call(state, event)
        case _ if state.ending:
            return state, []
        case Starting(seconds_left):
            return _wind_down(state, seconds_left)
        case Connected():
            return _on_connection(state, event)
        case Requesting():
            return _enforce_limits(state)
        case ReadReturned(path, lines):
            read = ReadReturned(state.checker.own_path(path), lines)
            return replace(state, returned=(*state.returned, read)), []
        case SearchReturned():
            return _on_search(state, event)
        case ResultsReady(results, seconds_left):
            meter = replace(state.meter, added=0)  # the results are known now, so the estimates go
            for result in results:
                meter = meter.with_text(result)
            state, actions = _enforce_limits(replace(state, meter=meter))
            return (state, actions) if state.ending else _wind_down(state, seconds_left)
        case ModelStopped():
            feedback = state.answers.feedback if state.answered_this_turn else None
            meter = state.meter.with_text(feedback or "")
            state, actions = _enforce_limits(replace(state, meter=meter))
            return state, [*actions, Tell(feedback)] if feedback else actions
        case Rejected(status, message):
            state, failure = replace(state, rejection=event), Failed("", status, message)
            is_final = failures.cause_of(failure) in ("billing", "streaming")
            return _fail(state, failure) if is_final else (state, [])
        case Retrying():
            return _on_retry(state, event)
        case Failed():
            return _fail(state, event)
        case Ending():
            return _end(state, event)
    return state, []


def result_of(state: State, cancelled: StopReason | None) -> Result:
    """`cancelled` overrides a failure, since Ctrl-C reaches the child and kills it too."""
    ending, job = state.ending or Ending("no_answer"), state.checker.job
    if cancelled and ending.reason != "done":
        ending = Ending(cancelled)
    answers = state.checker.salvage(state.answers, state.unfinished_answer)
    reason = ending.reason
    if answers.given and reason in ("max_turns", "budget", "no_answer"):
        reason = "done"  # only a repair was cut short, and `dropped` shows that
    reading = Reading()
    reading.update(job.shown if state.meter.turns else Reading())
    for read in state.carried:
        reading.add(read.path, read.lines)
    notes = [ending.note] if ending.note else []
    if any(not turn.settled for turn in state.meter.turns):
        notes.append("A response was cut off, so its part of the cost is an estimate.")
    wound_down_for = state.wound_down_for or ("budget" if state.short_of else None)
    first = state.meter.turns[0].tokens.output_tokens if state.meter.turns else 0
    return Result(
        job=job,
        stop_reason=reason,
        claims=answers.claims,
        dropped=answers.dropped,
        rows=answers.rows,
        reading=reading,
        notes=notes,
        reason=answers.reason,
        wound_down_for=wound_down_for if reason == "done" else None,
        short_of=state.short_of,
        answer_tokens=first,
        too_large=ending.too_large,
        fatal=ending.fatal,
    )


def _end(state: State, ending: Ending) -> Step:
    return (state, []) if state.ending else (replace(state, ending=ending), [ending])


def _on_connection(state: State, cli: Connected) -> Step:
    if cli.version != cli.pinned_version:
        note = (
            f"The SDK has no CLI of its own here, and found version {cli.version} on PATH. The "
            f"limits hold only with {cli.pinned_version}. Install that, or use --engine offline."
        )
    elif set(cli.tools) != {*TOOLS * state.checker.job.tools, ANSWER_TOOL}:
        note = f"The SDK offered other tools than were asked for: {cli.tools}."
    else:
        return state, []
    return _end(state, Ending("api_error", note, fatal=True))


def _enforce_limits(state: State) -> Step:
    """Ends the conversation unless the next request is within every limit."""
    if len(state.meter.turns) >= state.meter.settings.max_turns:
        return _end(state, Ending("max_turns"))
    return (state, []) if state.meter.affords() else _end(state, Ending("budget"))


def _wind_down(state: State, seconds_left: float) -> Step:
    """Tells the model to answer now, when the next turn should be the last that needs reading."""
    meter, settings = state.meter, state.meter.settings
    kept_for_repair = 1 if settings.max_turns > 3 else 0
    limit: StopReason
    if state.wound_down_for or state.answers.given or not state.checker.job.tools:
        return state, []
    if len(meter.turns) + 1 + kept_for_repair >= settings.max_turns:
        limit = "max_turns"
    elif not (meter.affords_reading_turn() and meter.fits_reading_turn()):
        limit = "budget"
        state = replace(state, short_of="money" if meter.fits_reading_turn() else "context")
    elif seconds_left < min(120, settings.timeout / 3):
        limit = "timeout"
    else:
        return state, []
    return replace(state, wound_down_for=limit), [Tell(_answer_now(limit))]


def _answer_now(limit: StopReason) -> str:
    return notice("answer_now", limit=_LIMIT_NAMES[limit])


def _on_response(state: State, response: ResponseEnded) -> Step:
    meter = state.meter.with_turn_ended(response.tokens, response.streamed, not response.broken)
    state = replace(state, meter=meter, unfinished_answer=response.answer_json)
    if response.broken:
        return state, []
    actions: list[Action] = []
    is_cut = response.stop_reason in ("max_tokens", "model_context_window_exceeded")
    if is_cut:  # first of all: the CLI is about to pay for three more tries
        state, actions = _end(state, Ending("output_limit", _cut_off(meter), too_large=True))
    elif response.stop_reason == "refusal":
        state, actions = _end(state, Ending("no_answer", _REFUSAL))
    turn = meter.turns[-1]
    facts = {"stop": response.stop_reason, "cost_usd": turn.cost if turn.price else None}
    actions.append(Record("turn", {**facts, **vars(turn.tokens)}))
    for call in response.calls:
        if call.tool != ANSWER_TOOL:
            state = replace(state, tool_calls=state.tool_calls + 1)
            actions.append(Record("tool_call", {"tool": call.tool, "input": call.arguments}))
        elif not is_cut:
            malformed = replace(state.answers, feedback=notice("malformed", key=state.checker.key))
            answers = state.checker.take(state.answers, call.arguments) or malformed
            state = replace(state, answers=answers, answered_this_turn=True, unfinished_answer="")
            actions.append(
                Record("answer", {"input": call.arguments, "problems": answers.feedback})
            )
    if not response.calls and (written := state.checker.take(state.answers, response.text)):
        state = replace(state, answers=written, answered_this_turn=True)
    if not state.answered_this_turn:
        return state, actions
    if state.answers.feedback and state.repairs < _MAX_REPAIRS:
        state = replace(state, repairs=state.repairs + 1)
        actions.append(Progress("status", "Asking the model to mend its answer"))
        if not _is_better_mended_afresh(state):
            return state, actions
        state, ending = _end(state, Ending("done", remedy="repair"))
        return state, ending + actions
    state, ending = _end(state, Ending("done" if state.answers.given else "no_answer"))
    return state, ending + actions


def _is_better_mended_afresh(state: State) -> bool:
    """With nothing cached, going on would pay for the whole prompt again."""
    meter = state.meter.with_text(state.answers.feedback or "")
    is_dear = meter.next_input > _CHEAP_TO_RESEND or not meter.affords()
    return is_dear and not meter.cached and state.answers.given


def _cut_off(meter: Meter) -> str:
    return (
        f"A response was cut off at {meter.settings.max_output_tokens:,} tokens. Raise "
        "--max-output-tokens and --max-budget-usd, or narrow the task with --instruction."
    )


def _on_tool_call(state: State, call: ToolCall) -> Step:
    if state.ending:
        return state, [Permit(None)]
    if call.tool == ANSWER_TOOL:  # a good answer has ended the conversation by now
        ruling = guard.Ruling(None, state.answers.feedback or _answer_now("budget"))
    elif state.wound_down_for and not state.answers.given:
        ruling = guard.Ruling(None, _answer_now(state.wound_down_for))
    else:
        ruling = guard.rule_on(call.tool, call.arguments, state.checker.snapshot, state.meter)
    meter = state.meter.with_text(ruling.text) if ruling.text else state.meter
    short_of = meter.shortage if ruling.held_back else state.short_of
    state = replace(state, meter=meter, short_of=short_of)
    permit = Permit(ruling.arguments, ruling.told)
    if ruling.arguments is None:
        return state, [Record("refused", {"tool": call.tool, "reason": ruling.told}), permit]
    path = state.checker.own_path(ruling.arguments.get("file_path", ""))
    subject = ruling.arguments.get("pattern") or path
    return state, [Progress("status", f"{call.tool} {subject}"), permit]


def _on_search(state: State, search: SearchReturned) -> Step:
    kept, held_back = guard.fit_search(search.lines, state.meter)
    paths = guard.matched_files(kept, search.path, state.checker.snapshot)
    seen = (ReadReturned(path, range(0)) for path in paths if search.shows_text)
    state = replace(
        state,
        meter=state.meter.with_text("\n".join(kept)),
        returned=(*state.returned, *seen),
        short_of=state.meter.shortage if held_back else state.short_of,
    )
    is_whole = len(kept) == len(search.lines)
    return state, [] if is_whole else [Shorten([*kept, notice("search_shortened")])]


def _on_retry(state: State, retry: Retrying) -> Step:
    status, attempt = retry.status, retry.attempt
    state = replace(state, retries=attempt)
    if status is None and retry.waited > _LOST_AFTER:
        state = replace(state, meter=state.meter.with_request_lost())
    # One retry lets a token be refreshed; three show that nothing listens at the address.
    if (status in (401, 403) and attempt > 1) or (
        status is None and attempt > 2 and not state.meter.turns
    ):
        state, actions = _fail(state, Failed(retry.kind, status))
    else:
        state, actions = _enforce_limits(state)
    if not state.ending and status not in (401, 403):
        trouble = f"{state.service} is {failures.trouble(status)}"
        text = f"{trouble}; retry {attempt} of {MAX_RETRIES} in {retry.delay:.0f} s."
        actions.append(Progress("note", text))
    return state, [*actions, Record("retry", {"status": status, "attempt": attempt})]


def _fail(state: State, failure: Failed) -> Step:
    if state.rejection and state.rejection.status == failure.status:
        failure = replace(failure, detail=state.rejection.message)
    cause = failures.cause_of(failure)
    ending = Ending(
        "api_error",
        failures.describe(failure, state.meter.settings.model),
        too_large=cause == "overflow",
        fatal=cause in failures.FATAL or (cause == "unreachable" and not state.meter.turns),
    )
    if cause == "streaming" and state.streams_eagerly:
        ending = replace(ending, remedy="plain_streaming")
    elif cause == "busy" and state.retries < MAX_RETRIES:  # the CLI will not wait over a minute
        ending = replace(ending, remedy="wait")
    return _end(state, ending)
