// Ranks the sections in BOOK, which tools/site_extension/search_index.py writes.
// A section scores by its words (BM25), and by teaching a glossary term that the query names.
const rank = (() => {
  const LAST = ["chapters/references", "docs/api"];
  const FILLER = new Set([...stopwords, ...`an what how why which when do does i you me my can
    about explain mean define definition work use vs versus algorithm et al`.split(/\s+/)].map(Words.stem));
  const LONGEST_QUERY = 200;

  const padded = (text) => ` ${Words.phrase(text)} `;
  const count = (text, phrase) => text.split(` ${phrase} `).length - 1;
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  // "k-means", "k means" and "kmeans" are one name.
  const squashed = (text) => Words.stem(Words.split(text).map(Words.fold).join(""));

  // What a text is about: its English words, and its runs of kanji or of katakana.
  function keywords(text) {
    const runs = text.normalize("NFKC").match(
      /\p{sc=Han}+|[\p{sc=Katakana}ー]+|[^\p{sc=Han}\p{sc=Katakana}\p{sc=Hiragana}]+/gu) ?? [];
    const words = runs.flatMap((run) => (Words.isJapanese(run) ? run : Words.split(run)));
    const kept = words.filter((word) => !FILLER.has(Words.phrase(word)));
    return [...new Set(kept.length ? kept : [text].filter(Words.phrase))];
  }
  const size = (text) => sum(keywords(text).map((word) => Words.split(word).length));

  function weightOf({ page, title, stems }, query) {
    const isAskedFor = ` ${query} `.includes(stems.title);
    if (/^(Summary|Exercises|Further reading)$/.test(title)) return isAskedFor ? 1.5 : 0.5;
    return /^chapters\/(\d|primer)/.test(page) ? 1 : 0.6;
  }

  const pageTitles = new Map(BOOK.sections.toReversed().map((s) => [s.page, s.title]));
  const sections = BOOK.sections.map((section) => ({
    ...section,
    address: `${section.page}.html#${section.anchor}`,
    pageTitle: pageTitles.get(section.page),
    chapter: padded(pageTitles.get(section.page)),
    stems: { title: padded(section.title), text: padded(section.text), rest: padded(section.rest) },
  }));
  const averageLength = sum(sections.map((s) => s.text.length)) / sections.length;
  const names = BOOK.terms.flatMap((term) => term.names.map((name) =>
    ({ term, stems: padded(name), size: size(name), squashed: squashed(name),
       keywords: padded(keywords(name).join(" ")) })));

  const has = (section, phrase) =>
    Object.values(section.stems).some((text) => text.includes(` ${phrase} `));
  const isKnown = (word) => sections.some((section) => has(section, Words.phrase(word)));

  // The book's nearest word to one that it lacks: one slip away, or a completion.
  // The first letter is seldom the slip, and "GloVe" does not mean "love".
  function nearest(word) {
    const letters = [...Words.fold(word).replace(/[^a-z]/g, "")];
    if (letters.length < 5 || letters.length > 30) return word;
    const slips = letters.flatMap((letter, i) => !i ? [] : [
      letters.toSpliced(i, 1, ".?"), letters.toSpliced(i, 0, "."),
      letters.toSpliced(i, 2, letters[i + 1], letter),
    ]).map((slip) => slip.join(""));
    const prose = sections.map((section) => `${section.title} ${section.text}`).join(" ");
    const first = (pattern) => prose.match(new RegExp(`\\b(?:${pattern})\\b`, "i"))?.[0];
    return first(slips.join("|").replaceAll(".", "\\w")) ?? first(`${letters.join("")}\\w+`) ?? word;
  }

  function respelt(query) {
    if (names.some((name) => name.squashed === squashed(query))) return query;
    return query.replace(/\p{sc=Latin}+/gu, (word) => (isKnown(word) ? word : nearest(word)));
  }

  // From 0 to about 1 for each section.
  function wordScores(phrases, whole) {
    const rarity = (phrase) =>
      Math.log(1 + sections.length / (1 + sections.filter((s) => has(s, phrase)).length));
    const wanted = [...new Set([...phrases, whole])].map((p) => [p, rarity(p)]);
    const scores = sections.map((section) => {
      const { title, text, rest } = section.stems;
      const damping = 1.5 + (0.5 * section.text.length) / averageLength;
      const total = sum(wanted.map(([phrase, rarity]) => {
        const times = 4 * count(title, phrase) + count(text, phrase) + 0.3 * count(rest, phrase);
        return (rarity * times) / (times + damping);
      }));
      // A section need not repeat its chapter's title: "Lesk exercises".
      const found = phrases.filter((p) => has(section, p) || count(section.chapter, p));
      return total * (found.length / phrases.length) ** 3;
    });
    const best = Math.max(...scores) || 1;
    return scores.map((score, i) => (weightOf(sections[i], whole) * score) / best);
  }

  // Each term with a name that is in the query, or holds it, and a bonus for how much of it.
  function namedTerms(query) {
    const asked = { stems: padded(query), size: size(query), squashed: squashed(query) };
    const isJapanese = Words.isJapanese(query);
    const about = isJapanese ? asked.stems : padded(keywords(query).join(" "));
    const bonuses = new Map();
    for (const name of names) {
      const own = isJapanese ? name.stems : name.keywords;
      const isSame = name.squashed === asked.squashed;
      if (!isSame && !about.includes(own) && !own.includes(about)) continue;
      const share = Math.min(name.size, asked.size) / Math.max(name.size, asked.size);
      // The chapters lack the Japanese terms, so only the glossary can lead there.
      const bonus = (isSame ? 3 : 2 * share ** 2) + Words.isJapanese(name.stems);
      bonuses.set(name.term, Math.max(bonus, bonuses.get(name.term) ?? 0));
    }
    return bonuses;
  }

  // A library name's own entry follows the best section, or, for a plain word, the best three.
  // So does the reference for a citation, such as "Brown et al.".
  function raiseEntries(results, query, namesTerm) {
    const name = query.trim().replace(/\(.*/, "");
    const isCode = /[_.(]|[a-z][A-Z]/.test(query);
    if (namesTerm && !isCode) return results;
    const isCitation = /\b(et al|and|\d{4})\b/.test(query);
    const isEntry = ({ section }) => section.page === "docs/api"
      ? `.${section.title}`.endsWith(`.${name}`)
      : section.page === "chapters/references" && section.stems.title.startsWith(padded(query));
    const others = results.filter((result) => !isEntry(result));
    return others.toSpliced(isCode || isCitation ? 1 : 3, 0, ...results.filter(isEntry));
  }

  // "Chapter 9", "ex. 14.3" and "14.3" ask for a place, not for the sections that refer to it.
  const PLACE = /^(?:(ch(?:apters?)?)\.? *|ex(?:ercises?)?\.? *|(?=\d+\.\d$))(\d+)(?:\.\d+)?$/i;
  function isPlace({ pageTitle, title }, query) {
    const [, isChapter, number] = query.match(PLACE) ?? [];
    return pageTitle.startsWith(`${number}. `) && title === (isChapter ? pageTitle : "Exercises");
  }

  // "--encoding" asks for the command's option, not for encoders.
  const hasOption = ({ text, rest }, query) => /^--\w/.test(query) && `${text} ${rest}`.includes(query);

  // Gives the query as understood, those of its words that the book lacks,
  // and its results, each with the phrases to highlight.
  return function rank(typed) {
    const query = respelt(typed.slice(0, LONGEST_QUERY));
    const phrases = keywords(query).map(Words.phrase);
    if (!phrases.length) return { query, lacking: [], results: [] };
    const terms = [...namedTerms(query)].sort((a, b) => b[1] - a[1]);
    const scores = wordScores(phrases, Words.phrase(query));
    const results = sections.map((section, i) => {
      const [term, bonus = 0] = terms.find(([term]) => term.taught.includes(section.address)) ?? [];
      const defined = terms.find(([term]) => term.entry === section.address)?.[1] ?? 0;
      const asked = 3 * isPlace(section, query) + 4 * hasOption(section, query);
      const score = defined > 1 ? defined - 0.01 : scores[i] + bonus + asked;
      const inEnglish = term?.names.map((name) => [Words.phrase(name)]) ?? [];
      const choices = [[Words.phrase(query)], ...inEnglish.slice(0, 1), phrases, ...inEnglish,
        keywords(term?.names[0] ?? "").map(Words.phrase)];
      const marks = choices.find((choice) => choice.some((p) => has(section, p))) ?? [];
      return { section, score, marks };
    });
    const least = Math.min(1, Math.max(...results.map((result) => result.score))) / 15;
    const isLast = ({ section }) => LAST.includes(section.page);
    const sorted = results.filter((result) => result.score > least)
      .sort((a, b) => isLast(a) - isLast(b) || b.score - a.score);
    const isUnderstood = terms[0]?.[1] >= 3 || PLACE.test(query);
    const lacking = isUnderstood ? [] : keywords(query).filter((word) => !isKnown(word));
    return { query, lacking, results: raiseEntries(sorted, query, terms[0]?.[1] >= 2) };
  };
})();
