// A guide shows one page at a time, or every passage that holds the words searched for.
{
  const search = document.getElementById("search");
  const pages = all("article");
  const wordsOf = (passage) =>
    folded(all(".sentence, td", passage).map((part) => part.textContent).join(" "));
  const passages = new Map(
    all(".paragraph, .rows tbody tr:not(.beneath)").map((passage) => [passage, wordsOf(passage)]),
  );

  const show = () => {
    const wanted = folded(search.elements.words.value).split(/\s+/).filter(Boolean);
    const current = document.getElementById(decodeURI(location.hash.slice(1)))?.closest("article") ?? pages[0];
    for (const [passage, words] of passages) {
      setHidden(passage, !wanted.every((word) => words.includes(word)));
    }
    const hasMatch = (part) => all(".paragraph, tr", part).some((p) => passages.has(p) && !p.hidden);
    for (const part of all("article section, article pre")) {
      setHidden(part, wanted.length > 0 && !hasMatch(part));
    }
    for (const page of pages) setHidden(page, wanted.length ? !hasMatch(page) : page !== current);
    for (const link of all("nav a")) {
      if (!wanted.length && link.hash === `#${encodeURI(current.id)}`) link.ariaCurrent = "page";
      else link.removeAttribute("aria-current");
    }
    const found = [...passages.keys()].filter((passage) => !passage.hidden).length;
    search.querySelector("output").value = wanted.length ? `${found} found` : "";
  };
  const open = () => {
    search.elements.words.value = "";
    show();
  };

  search.addEventListener("input", show);
  search.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", open);
  document.querySelector("nav ol").addEventListener("click", () => setTimeout(open));
  search.hidden = false;
  show();
}
