"""Decisions by date, under the controls that filter them."""

from collections import Counter
from itertools import groupby

from explainer.render.blocks import Claims
from explainer.render.html import claims
from explainer.render.html.markup import element, text


def render(block: Claims) -> str:
    if not block.claims:
        return claims.NONE
    entries = claims.Entries(block)
    days = "\n".join(
        f'<div class="day" data-date="{text(date)}">{element("h2", date or "No date")}'
        f"{entries.listed(group, dated=False)}</div>"
        for date, group in groupby(block.claims, lambda claim: claim.fields.get("date") or "")
    )
    return f'{_filters(block)}<div id="timeline">{days}</div>'


def _filters(block: Claims) -> str:
    """Hidden until the script shows it, since it does nothing without."""
    outcomes = Counter(str(c.fields["outcome"]) for c in block.claims if c.fields.get("outcome"))
    options = "".join(
        f'<option value="{text(outcome)}">{text(outcome)} ({number:,})</option>'
        for outcome, number in outcomes.most_common()
    )
    return f"""<form id="filters" role="search" aria-label="Filter the decisions" hidden>
<label class="words">Search<input name="words" type="search" dir="auto"
 placeholder="Any words"></label>
<label class="which">Outcome<select name="outcome"><option value="">any</option>{options}</select>
</label>
<label>From<input name="from" type="date"></label>
<label>To<input name="to" type="date"></label>
<div><label><input name="standing" type="checkbox">Still standing</label>
<output id="shown"></output><button type="reset">Clear</button></div>
</form>"""
