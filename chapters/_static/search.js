// The search page. Queries and excerpts only ever reach the page as text.
(() => {
  const MOST_RESULTS = 40;
  const EXCERPT = { before: 70, after: 170 };
  const input = document.querySelector(".bd-search-container input[name=q]");

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // Around the first highlight in the prose, or else in the code and output.
  function excerpt({ text, rest }, marks) {
    const [{ string = 0, start = 0 } = {}] = Words.find([text, rest], marks);
    const whole = [text, rest][string];
    const from = start > EXCERPT.before ? start - EXCERPT.before : 0;
    let part = whole.slice(from, start + EXCERPT.after);
    if (from) part = part.replace(/^\S{0,25} /, "… ");
    return start + EXCERPT.after < whole.length ? part.replace(/ \S{0,25}$/, " …") : part;
  }

  function item({ section, marks }) {
    const query = new URLSearchParams(marks.map((phrase) => ["mark", phrase]));
    const { pageTitle, title } = section;
    const link = element("a", { href: section.address.replace("#", `?${query}#`) },
      title === pageTitle ? title : `${pageTitle} › ${title}`);
    const context = element("p", { className: "context" }, excerpt(section, marks));
    Words.highlight(context, marks);
    return element("li", {}, link, context);
  }

  function summary(query, lacking, found) {
    if (!found) return `Nothing was found for “${query}”.`;
    const shown = found > MOST_RESULTS ? `The best ${MOST_RESULTS} of ${found}` : found;
    const said = `${shown} ${found === 1 ? "result" : "results"} for “${query}”.`;
    if (!lacking.length) return said;
    return `${said} The book does not mention ${lacking.map((word) => `“${word}”`).join(" or ")}.`;
  }

  function search() {
    const { query, lacking, results } = rank(input.value.trim());
    document.getElementById("search-results").replaceChildren(...(!query ? [] : [
      element("p", { className: "search-summary", role: "status" },
        summary(query, lacking, results.length)),
      element("ul", { className: "search" }, ...results.slice(0, MOST_RESULTS).map(item)),
    ]));
  }

  function followAddress() {
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    search();
  }

  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    history.pushState(null, "", `?${new URLSearchParams({ q: input.value })}`);
    search();
  });
  addEventListener("popstate", followAddress);
  followAddress();
})();
