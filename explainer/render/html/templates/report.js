"use strict";
// The page reads without this script. It adds the filter and opens what a link points at.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const folded = (words) => words.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function setHidden(element, hidden) {
  if (element.hidden !== hidden) element.hidden = hidden;
}

// A date may be only a year or a month. It is in range if any day of it is.
function inRange(date, from, to) {
  if (!from && !to) return true;
  return Boolean(date) && date >= from.slice(0, date.length) && (!to || date <= to);
}

// Returns a function that shows one entry in spite of the filter.
function startFilter(form) {
  const days = all("#timeline .day").map((day) => ({ day, items: all("li", day) }));
  const total = days.reduce((sum, { items }) => sum + items.length, 0);
  const searched = new Map();
  const linked = new Set();

  function wordsOf(item) {
    if (!searched.has(item)) {
      const parts = all(":scope > details:first-child :is(summary, mark)", item);
      searched.set(item, folded(parts.map((part) => part.textContent).join(" ")));
    }
    return searched.get(item);
  }

  function apply() {
    const { words, outcome, from, to, standing } = form.elements;
    const wanted = folded(words.value).split(/\s+/).filter(Boolean);
    const matches = (item) =>
      (!outcome.value || item.dataset.outcome === outcome.value) &&
      !(standing.checked && "superseded" in item.dataset) &&
      wanted.every((word) => wordsOf(item).includes(word));
    let matching = 0;
    let extra = 0;
    for (const { day, items } of days) {
      const dated = inRange(day.dataset.date, from.value, to.value);
      for (const item of items) {
        const match = dated && matches(item);
        if (match) matching += 1;
        else if (linked.has(item)) extra += 1;
        setHidden(item, !match && !linked.has(item));
      }
      setHidden(day, items.every((item) => item.hidden));
    }
    const noun = total === 1 ? "decision" : "decisions";
    const tally = `${matching.toLocaleString("en")} of ${total.toLocaleString("en")} ${noun}`;
    // Not `value`, which a reset of the form would undo.
    form.elements.shown.defaultValue = tally + (extra ? `, and ${extra} shown by a link` : "");
  }

  function refilter() {
    linked.clear();
    apply();
  }

  form.addEventListener("input", refilter);
  form.addEventListener("reset", () => setTimeout(refilter)); // the fields clear after the event
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", apply); // a browser may have restored the fields
  form.hidden = false;
  apply();
  return (item) => {
    linked.add(item);
    apply();
  };
}

const filters = document.getElementById("filters");
const unhide = filters && startFilter(filters);

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target || target.matches("article")) return;
  if (target.closest("#timeline [hidden]")) unhide(target);
  const details = target.matches("details") ? target : target.querySelector("details");
  if (details) {
    details.open = true;
    details.querySelector("summary").focus({ preventScroll: true });
  }
  target.scrollIntoView();
}

// A second click on the same link changes no hash, so clicks are watched too.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (link) setTimeout(() => reveal(link.hash));
});
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

for (const drawing of all(".diagram svg")) {
  drawing.addEventListener("pointerover", (event) => {
    const part = event.target.closest(".part")?.dataset.part;
    for (const arrow of all(".arrow", drawing)) {
      arrow.classList.toggle("faint", !!part && !arrow.dataset.ends.split(" ").includes(part));
    }
  });
  drawing.addEventListener("mouseleave", () => {
    for (const arrow of all(".faint", drawing)) arrow.classList.remove("faint");
  });
}

// For browsers without ::details-content, by which the style sheet prints the sources.
addEventListener("beforeprint", () => {
  if (CSS.supports("selector(::details-content)")) return;
  const closed = all(".claims details:not([open])");
  for (const details of closed) details.open = true;
  const restore = () => closed.forEach((details) => (details.open = false));
  addEventListener("afterprint", restore, { once: true });
});
