// A row with its target marked. One key gives a sense.

const CHOOSING =
  "Click one, or press its key. Skipping hard rows would flatter the score. " +
  "A random row shows no guess, so as not to sway you.";
const NONE_YET = "None has a name yet. Press N, and name the one that you see.";

function sensesView(state, send, rest) {
  const answer = (sense) => send({ action: "answer", sense });
  const [before, target, after] = state.context;
  const mark = html("mark", {}, target);
  const context = html("div", { class: "context" }, before, mark, after);
  const senses = state.senses.map(([key, name, p]) =>
    button(
      { class: classes({ chosen: name === state.guess }), "aria-keyshortcuts": key },
      () => answer(name),
      key && html("kbd", {}, key),
      name,
      p && html("small", {}, p),
    ),
  );
  const adder = nameBox("New sense", [], answer, () => ((adder.box.hidden = true), rest()));
  const hasGuess = state.guess !== null;

  function press(key) {
    const keyed = state.senses.find(([its]) => its === key);
    if (keyed) answer(keyed[1]);
    else if (key === "Enter" && hasGuess) answer(state.guess);
    else if (key === "n") adder.open();
    else return false;
    return true;
  }

  // In a long text, the target may lie below the fold.
  const resizes = new ResizeObserver(() => {
    context.scrollTop = mark.offsetTop - context.clientHeight / 2;
  });
  resizes.observe(context);
  const accept = () => answer(state.guess);
  return {
    body: [
      context,
      html("div", { class: "buttons", role: "group", "aria-label": "Senses" }, senses),
    ],
    box: adder.box,
    buttons: [
      button(
        { class: classes({ main: hasGuess }), disabled: !hasGuess },
        accept,
        html("kbd", {}, "Enter"),
        hasGuess ? `Accept ${state.guess}` : "No guess",
      ),
      keyButton("N", "New sense", adder.open),
    ],
    footer: [note("Senses", senses.length ? CHOOSING : NONE_YET)],
    press,
    close: () => resizes.disconnect(),
  };
}
