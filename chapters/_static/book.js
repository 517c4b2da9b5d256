// What every page does beyond the theme.
addEventListener("DOMContentLoaded", async () => {
  const article = document.querySelector("article.bd-article");
  closeContentsOnChoice();
  if (!article) return;
  article.querySelectorAll(".wsdlib-steps").forEach(keepScroll);
  const wasSought = highlightSearch(article);
  await window.MathJax?.startup?.promise;
  letFormulasWrap(article);
  article.querySelectorAll("span.math").forEach(keepPunctuation);
  markScrollingBoxes(article);
  if (wasSought) showHighlight(article.querySelector(":target") ?? article);
});

// A search result's address names the phrases that were found.
function highlightSearch(article) {
  const address = new URL(location);
  const phrases = address.searchParams.getAll("mark");
  if (!phrases.length) return false;
  address.searchParams.delete("mark");
  history.replaceState(null, "", address);
  Words.highlight(article, phrases);
  return true;
}

// Start at the heading, unless the first highlight is then off the screen or folded away.
function showHighlight(target) {
  const section = target.closest("section, dl") ?? target;
  const marks = [...section.querySelectorAll(".highlighted")];
  const mark = marks.find((mark) => !mark.closest("details")) ?? marks[0];
  mark?.closest("details")?.setAttribute("open", "");
  target.scrollIntoView({ behavior: "instant" });
  if (mark?.getBoundingClientRect().bottom > innerHeight)
    mark.scrollIntoView({ behavior: "instant", block: "center" });
}

// MathJax never breaks a line. Let one too long for the screen break before = or +.
function letFormulasWrap(article) {
  for (const sign of article.querySelectorAll("span.math mjx-math > mjx-mo[space]"))
    sign.insertAdjacentHTML("beforebegin", '<span class="math-break">&#8203;</span>');
}

// A line may break on either side of a formula, which strands its comma or bracket.
function keepPunctuation(formula) {
  const textOf = (node) => (node instanceof Text ? node.data : "");
  const { previousSibling: before, nextSibling: after } = formula;
  const [opening] = textOf(before).match(/[(“]*$/);
  const [closing] = textOf(after).match(/^[).,;:?”]*/);
  if (!opening && !closing) return;
  if (opening) before.data = before.data.slice(0, -opening.length);
  if (closing) after.data = after.data.slice(closing.length);
  const whole = Object.assign(document.createElement("span"), { className: "math-with-punctuation" });
  formula.replaceWith(whole);
  whole.append(opening, formula, closing);
}

// book.css draws the mark. A box changes size when it is unfolded, too.
function markScrollingBoxes(article) {
  function mark({ target: box }) {
    const hidden = box.scrollWidth - box.clientWidth;
    if (hidden <= 2) delete box.dataset.scrolls;
    else box.dataset.scrolls = hidden - box.scrollLeft > 2 ? "more" : "end";
  }
  const sizes = new ResizeObserver((changes) => requestAnimationFrame(() => changes.forEach(mark)));
  const boxes = "pre, div.math mjx-container, .output, [style*=overflow], .pst-scrollable-table-container";
  for (const box of article.querySelectorAll(boxes)) {
    sizes.observe(box);
    box.addEventListener("scroll", mark);
  }
}

// On a phone the contents cover the page, and the theme leaves them open.
function closeContentsOnChoice() {
  for (const dialog of document.querySelectorAll("dialog[id$=sidebar-modal]"))
    dialog.addEventListener("click", (event) => {
      if (event.target.closest("a[href^='#']")) dialog.close();
    });
}

// Each frame has its own scrolling boxes. The next frame's start where these were left.
function keepScroll(viewer) {
  const offsets = [];
  const boxes = () => [...viewer.querySelectorAll(".wsdlib-frame [style*=overflow]")]
    .filter((box) => box.checkVisibility());
  const remember = () => boxes().forEach((box, i) => {
    if (box.scrollWidth > box.clientWidth) offsets[i] = box.scrollLeft;
  });
  const restore = () => boxes().forEach((box, i) => (box.scrollLeft = offsets[i] ?? 0));
  for (const type of ["click", "input"]) {
    viewer.addEventListener(type, remember, { capture: true });
    viewer.addEventListener(type, restore);
  }
}
