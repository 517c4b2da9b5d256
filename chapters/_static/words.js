// How text is cut into words and compared, for the search and for its highlights.
// `Stemmer` is the Porter stemmer in Sphinx's language_data.js.
const Words = (() => {
  const JAPANESE = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ーｰ]";
  // Japanese has no spaces, so each character is a word, and a Japanese word is a phrase.
  const WORD = new RegExp(
    `${JAPANESE}[\\p{M}ﾞﾟ]?|(?:(?!${JAPANESE})[\\p{L}\\p{N}\\p{M}])+(?:['’]s\\b)?`, "gu");
  const stems = new Map();
  let stemmer;

  // No case or accents (Schütze, Schuetze), and British spelling as American.
  const fold = (word) =>
    word.normalize("NFKD").replace(/[\u0300-\u036f]|['’]s$/g, "").normalize().toLowerCase()
      .replace(/(?<=..)ue(?=[tnl]..)/, "u")
      .replace(/(?<=...[iy])s(?=(e|ed|er|ing|ation)s?$)/, "z")
      .replace(/(?<=...)our/, "or");

  function stem(word) {
    stemmer ??= new Stemmer();
    if (!stems.has(word)) stems.set(word, stemmer.stemWord(fold(word)));
    return stems.get(word);
  }

  const split = (text) => text.match(WORD) ?? [];
  const phrase = (text) => split(text).map(stem).join(" ");
  const isJapanese = (text) => new RegExp(JAPANESE, "u").test(text);

  // Where the phrases occur in a row of strings, as { string, start, end }, in order.
  function find(strings, phrases) {
    const words = strings.flatMap((text, string) =>
      [...text.matchAll(WORD)].map(({ 0: word, index: start }) =>
        ({ string, start, end: start + word.length, stem: stem(word) })));
    const wanted = phrases.map((phrase) => phrase.split(" "));
    const found = [];
    for (let at = 0; at < words.length; at++) {
      const match = wanted.find((w) => w.every((stem, i) => words[at + i]?.stem === stem));
      if (!match) continue;
      words.slice(at, at + match.length).forEach((word, i) => {
        if (i && found.at(-1).string === word.string) found.at(-1).end = word.end;
        else found.push(word);
      });
      at += match.length - 1;
    }
    return found;
  }

  function highlight(element, phrases) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode())
      if (!walker.currentNode.parentElement.closest(".math, script, style"))
        nodes.push(walker.currentNode);
    for (const { string, start, end } of find(nodes.map((n) => n.data), phrases).reverse()) {
      const range = new Range();
      range.setStart(nodes[string], start);
      range.setEnd(nodes[string], end);
      range.surroundContents(
        Object.assign(document.createElement("span"), { className: "highlighted" }));
    }
  }

  return { fold, stem, split, phrase, isJapanese, find, highlight };
})();
