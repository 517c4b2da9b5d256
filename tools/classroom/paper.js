// Turns a page of the site into what is printed. Gives its title and its sections.
() => {
  const article = document.querySelector("article.bd-article");
  const all = (selector) => [...article.querySelectorAll(selector)];
  document.body.replaceChildren(article);
  document.body.classList.add("bd-content");

  // Open hints and solutions; checks, and code that only draws, stay out.
  for (const folded of all("details")) {
    if (folded.querySelector("summary").textContent.includes("Show the c")) folded.remove();
    else folded.open = true;
  }
  all("a.api-link").forEach((link) => link.replaceWith(...link.childNodes));

  // Chromium notes where a target is printed only if a link on the same page leads to it.
  for (const { id } of all("section[id], span[id]"))
    article.append(Object.assign(document.createElement("a"), { href: `#${id}` }));

  // Paper does not scroll, so what is too wide is made smaller.
  for (const box of all("div.math mjx-container, [style*=overflow], .pst-scrollable-table-container")) {
    const share = box.clientWidth / box.scrollWidth;
    if (share < 1) for (const part of box.children) part.style.zoom = 0.98 * share;
  }

  const titleOf = (heading) => heading.textContent.replace(/#$/, "");
  return {
    title: titleOf(article.querySelector("h1")),
    sections: all("section > h2").map((heading) => [titleOf(heading), heading.parentNode.id]),
  };
}
