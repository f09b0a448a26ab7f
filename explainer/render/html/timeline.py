"""Decisions by date, under the controls that filter them."""

from collections import Counter
from itertools import groupby

from explainer.render.blocks import Claims
from explainer.render.html import claims
from explainer.render.html.markup import element, text
from explainer.render.wording import held_on


def render(block: Claims) -> str:
    if not block.claims:
        return claims.NONE
    entries = claims.Entries(block)
    years = []
    for year, of_year in groupby(block.claims, lambda claim: held_on(claim)[:4]):
        days = "\n".join(
            f'<div class="day" data-date="{text(day)}">{element("h3", day or "Undated")}'
            f"{entries.listed(group, dated=False)}</div>"
            for day, group in groupby(of_year, held_on)
        )
        years.append(f'<div class="year">{element("h2", year or "No date")}{days}</div>')
    return f'{_filters(block)}<div id="timeline">{"".join(years)}</div>'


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
