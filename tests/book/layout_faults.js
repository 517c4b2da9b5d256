// What a reader would see wrong on this page, with every hint, solution and frame shown.
async () => {
  const article = document.querySelector("article.bd-article");
  const all = (selector, parent = article) => [...parent.querySelectorAll(selector)];
  all("details").forEach((folded) => (folded.open = true));
  all(".wsdlib-frame").forEach((frame) => (frame.style.display = "block"));
  // After a change of width the sidebar slides, and the boxes narrow as it goes.
  await Promise.allSettled(document.getAnimations().map((slide) => slide.finished));
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const faults = [];
  const report = (fault, element) =>
    faults.push(`${fault}: <${element.localName}> ${element.textContent.trim().slice(0, 60)}`);

  if (document.documentElement.scrollWidth > innerWidth) report("wider than the screen", article);

  const overflows = (box) => box.clientWidth && box.scrollWidth > box.clientWidth + 2;
  const scrolls = (box) => /auto|scroll/.test(getComputedStyle(box).overflowX);
  function isInScroller(element) {
    for (let box = element; box !== article; box = box.parentElement)
      if (scrolls(box) && overflows(box)) return true;
    return false;
  }

  function* words(cell) {
    const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      if (walker.currentNode.parentElement.closest(".math")) continue;
      for (const word of walker.currentNode.data.matchAll(/[A-Za-z0-9]+|[\u3040-\u9fff]+/g)) {
        const range = new Range();
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        yield { text: word[0], lines: [...range.getClientRects()].map((r) => Math.round(r.bottom / 8)) };
      }
    }
  }

  const edge = article.getBoundingClientRect().right - parseFloat(getComputedStyle(article).paddingRight);
  const sticksOut = (part) => part.getBoundingClientRect().right > edge + 3;
  for (const part of all("div.math mjx-math, code, table, img, dt"))
    if (sticksOut(part) && !isInScroller(part)) report("clipped", part);
  // Nobody thinks to scroll a formula in a line of text.
  for (const formula of all("span.math:not(table *)"))
    if (all("mjx-c", formula).some(sticksOut)) report("clipped", formula);

  for (const cell of all("th, td")) {
    const found = [...words(cell)];
    const lines = new Set(found.flatMap((word) => word.lines)).size;
    // Japanese prose may break anywhere, but not a single word of it.
    const isBroken = ({ text, lines }) => new Set(lines).size > 1 && (/\w/.test(text) || text.length < 7);
    if (found.some(isBroken)) report("broken word", cell);
    const isNarrow = cell.clientWidth < 200; // German words fill a line of any width
    if (isNarrow && lines >= 4 && found.length < 2 * lines && !cell.querySelector("br, div"))
      report("a word a line", cell);
    const prose = cell.cloneNode(true);
    all("code, .math", prose).forEach((part) => part.remove());
    if (cell.matches("th") && /\\[a-z]|\$.+\$|\b[A-Za-z][_^][\w{]/.test(prose.textContent))
      report("raw TeX", cell);
  }

  for (const box of all("*").filter((box) => overflows(box) && scrolls(box)))
    if (getComputedStyle(box).backgroundImage === "none") report("scrolls unseen", box);
  return faults;
}
