// A sentence with its arcs. A head is chosen by a click, or by keys and then Enter.

const LEVEL = 18; // pixels from an arc to the one above it
const ROOM = 4; // levels that are always there, so that the buttons seldom move
const HOW =
  "Click the head. Or type its number, or use ← →, and then Enter. " +
  "Shift with a click or an arrow asks about another word.";

// Each arc rises one level above the shorter ones that it overlaps, and the root's last.
function arcLevels(arcs) {
  const overGap = new Map(); // gap i lies after word i
  const length = (arc) => (arc.head ? Math.abs(arc.head - arc.word) : 1e6);
  for (const arc of [...arcs].sort((a, b) => length(a) - length(b))) {
    const first = arc.head ? Math.min(arc.word, arc.head) : arc.word - 1;
    const gaps = Array.from({ length: arc.head ? length(arc) : 2 }, (_, k) => first + k);
    arc.level = 1 + Math.max(...gaps.map((gap) => overGap.get(gap) ?? 0));
    if (arc.head) gaps.forEach((gap) => overGap.set(gap, arc.level));
  }
  return Math.max(...arcs.map((arc) => arc.level));
}

function drawArc(arc, centre, floor) {
  const top = floor - LEVEL * arc.level;
  const way = Math.sign(arc.head - arc.word) * (arc.head > 0);
  const start = centre(arc.word) + 7 * way;
  const end = arc.head ? centre(arc.head) - 3 * way : start;
  const line = arc.head
    ? `M${start} ${floor}V${top + 8}q0-8 ${8 * way}-8H${end - 8 * way}q${8 * way} 0 ${8 * way} 8V${floor - 5}`
    : `M${start} ${floor}V${top + 8}`;
  const tip = arc.head ? `M${end} ${floor}l-3.5-7h7z` : `M${start} ${top + 2}l-3.5 7h7z`;
  const label = arc.labelled || arc.label !== "dep" ? arc.label : "";
  return svg(
    "g",
    { class: arc.kind },
    svg("path", { d: line, class: "line" }),
    svg("path", { d: tip, class: "tip" }),
    svg("text", { x: (start + end) / 2, y: top - 3, class: classes({ given: arc.labelled }) }, label),
  );
}

function drawArcs(picture, cells, state, chosen) {
  const arcs = state.words.map((word, at) => {
    const arc = { ...word, word: at + 1, kind: word.answered ? "answer" : "guess" };
    if (arc.word !== state.word) return arc;
    const label = word.labelled || chosen === word.head ? word.label : "";
    return { ...arc, head: chosen, label, kind: `${arc.kind} asked` };
  });
  const drawn = arcs.filter((arc) => arc.head !== arc.word && arc.head <= arcs.length);
  const floor = LEVEL * (Math.max(arcLevels(drawn), ROOM) + 1);
  const centre = (word) => cells[word - 1].offsetLeft + cells[word - 1].offsetWidth / 2;
  picture.setAttribute("height", floor + 1);
  picture.replaceChildren(...drawn.map((arc) => drawArc(arc, centre, floor)));
}

function wordCell(word, number, state, send) {
  const asked = number === state.word;
  const arc = `${word.answered ? "annotated" : "guessed"} head ${word.head}`;
  const name = `Word ${number}, ${word.form}, ${arc}${asked ? ", asked about" : ""}`;
  const act = (event) =>
    send(event.shiftKey ? { action: "ask", word: number } : { action: "answer", head: number });
  return button(
    { class: classes({ word: true, asked }), "aria-label": name, tabindex: -1 },
    act,
    html("span", { class: "form", lang: state.language }, word.form),
    word.under.map((line) => html("small", {}, line || "\u00a0")),
    html("small", {}, number),
  );
}

// The characters, with a button in each gap. The arrow keys move among those.
function gapRow(state, send) {
  const pieces = state.words.flatMap((word) => word.pieces);
  const gap = ({ order, decided }, at) => {
    if (!order) return html("span", { class: "space" });
    const [form, next] = state.words.slice(order.word - 1).map((word) => word.form);
    const name =
      order.action === "join"
        ? `Join ${form} and ${next}`
        : `Split ${form} between ${pieces[at].text} and ${pieces[at + 1].text}`;
    const kind = classes({ gap: true, cut: order.action === "join", decided });
    const attributes = { class: kind, "aria-label": name, title: name, tabindex: -1 };
    return button({ ...attributes, "data-keep": at }, () => send(order));
  };
  let at = 0;
  const character = (piece) => html("span", {}, piece.text, gap(piece, at++));
  const line = state.words.map((word, k) =>
    html("div", { class: classes({ asked: k + 1 === state.word }) }, word.pieces.map(character)),
  );
  const attributes = { class: "gaps", role: "group", "aria-label": "Words" };
  return html("div", { ...attributes, lang: state.language }, line);
}

function headsView(state, send, rest) {
  const count = state.words.length;
  const asked = state.words[state.word - 1];
  let chosen = asked.head;
  let typed = "";

  const cells = state.words.map((word, at) => wordCell(word, at + 1, state, send));
  const picture = svg("svg", { width: "100%", "aria-hidden": true });
  const words = html("div", { class: "words", role: "group", "aria-label": "Sentence" }, cells);
  const scroller = html("div", { class: "scroller" }, html("div", {}, picture, words));
  const choice = html("span", { "aria-live": "polite" });
  const gaps = gapRow(state, send);
  const gapButtons = [...gaps.querySelectorAll("button")];
  const hasGaps = gapButtons.length > 0;
  const label = nameBox(
    `Label of ${asked.form} (now ${asked.label})`,
    state.labels,
    (name) => send({ action: "label", label: name }),
    () => ((label.box.hidden = true), rest()),
  );
  const answer = (head) => send({ action: "answer", head });

  function draw() {
    const name = chosen ? (state.words[chosen - 1]?.form ?? "") : "root";
    choice.textContent = `Accept ${chosen} ${name}`;
    cells.forEach((cell, at) => cell.classList.toggle("chosen", at + 1 === chosen));
    drawArcs(picture, cells, state, chosen);
  }

  function reveal(word) {
    const cell = cells[word - 1];
    if (!cell) return;
    const least = cell.offsetLeft + cell.offsetWidth + 40 - scroller.clientWidth;
    scroller.scrollLeft = Math.min(Math.max(scroller.scrollLeft, least), cell.offsetLeft - 40);
  }

  function choose(head, digits = "") {
    [chosen, typed] = [head, digits];
    draw();
    reveal(head);
  }

  function step(way) {
    const next = (head) => (Math.min(head, count) + way + count + 1) % (count + 1);
    choose(next(chosen) === state.word ? next(next(chosen)) : next(chosen));
  }

  function type(digits) {
    choose(digits ? Number(digits) : asked.head, digits);
  }

  const enterGaps = () => {
    const before = state.words.slice(0, state.word - 1).flatMap((word) => word.pieces).length;
    (gapButtons.find((gap) => gap.dataset.keep >= before) ?? gapButtons.at(-1))?.focus();
  };

  function press(key, event) {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const gap = gapButtons.indexOf(event.target);
    if (way && gap >= 0) gapButtons[gap + way]?.focus();
    else if (way && event.shiftKey) {
      if (cells[state.word + way - 1]) send({ action: "ask", word: state.word + way });
    } else if (way) (step(way), rest());
    else if (/^[0-9]$/.test(key)) (type((typed + key).slice(-4)), rest());
    else if (key === "Backspace") type(typed.slice(0, -1));
    else if (key === "Escape") (type(""), rest());
    else if (key === "Enter") answer(chosen);
    else if (key === "l") label.open();
    else if (key === "w") gap < 0 ? enterGaps() : rest();
    else return false;
    return true;
  }

  const candidates = state.candidates.map(([head, name, p]) =>
    button({}, () => answer(head), html("kbd", {}, head), name, html("small", {}, p)),
  );
  const offersRoot = state.candidates.some(([head]) => head === 0);
  const root = !offersRoot && button({}, () => answer(0), html("kbd", {}, 0), "root");
  const resizes = new ResizeObserver(() => {
    draw();
    reveal(chosen);
    reveal(state.word);
  });
  resizes.observe(words);
  return {
    body: [
      scroller,
      html("div", { class: "buttons", role: "group", "aria-label": "Likeliest heads" }, candidates, root),
    ],
    box: label.box,
    buttons: [
      button({ class: "main" }, () => answer(chosen), html("kbd", {}, "Enter"), choice),
      keyButton("L", "Label", label.open),
      hasGaps && keyButton("W", "Words", enterGaps),
    ],
    footer: [
      note("Convention", state.convention),
      note("Heads", `${HOW} ${state.legend}`),
      hasGaps && note("Words", "Click a dot to split a word, or a bar to join two."),
      hasGaps && gaps,
    ],
    press,
    close: () => resizes.disconnect(),
  };
}
