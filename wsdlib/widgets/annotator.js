// The frame around either view: progress, messages, keys, and the line to the kernel.

const VIEWS = { heads: headsView, senses: sensesView };
const PATIENCE = 2500; // milliseconds
const WAITING =
  "Not saved yet: the kernel has not replied. If it is busy, wait. " +
  "If it has stopped, run this cell again. Earlier answers are in the file.";
const GONE =
  "The kernel has gone, so this takes no answers. Run this cell again. " +
  "Earlier answers are in the file.";

function render({ model, el }) {
  const content = html("div");
  const message = html("div", { class: "message", role: "status" });
  const footer = html("div");
  const root = html(
    "div",
    {
      class: "wsdlib-annotator tex2jax_ignore mathjax_ignore",
      tabindex: 0,
      role: "application",
      "aria-label": `Annotating ${model.get("shown").kind}`,
      onkeydown: press,
    },
    content,
    message,
    footer,
  );
  let view, timer;
  let waiting = false;
  let gone = false;
  const rest = () => root.focus({ preventScroll: true });

  function say(text, isFault) {
    message.textContent = text;
    message.classList.toggle("fault", isFault);
  }

  function wait(on) {
    waiting = on;
    root.setAttribute("aria-busy", on);
    clearTimeout(timer);
    if (on) timer = setTimeout(() => say(WAITING, true), PATIENCE);
  }

  // One order at a time: the next can only be about a question that has been drawn.
  function send(order) {
    if (waiting || gone) return;
    wait(true);
    model.send({ ...order, turn: model.get("shown").turn });
  }

  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    event.stopPropagation();
    if (event.target.matches("input") || event.isComposing) return;
    const key = event.key.length > 1 ? event.key : event.key.normalize("NFKC").toLowerCase();
    if (event.repeat && !key.startsWith("Arrow")) return event.preventDefault();
    if (event.target.matches("button") && (key === "Enter" || key === " ")) return;
    if (key === "u") send({ action: "undo" });
    else if (key === "s" && view) send({ action: "skip" });
    else if (event.shiftKey && key === "Enter") rest(); // meant for the cell, not as an answer
    else if (!view?.press(key, event)) return;
    event.preventDefault();
  }

  function draw() {
    const state = model.get("shown");
    const focused = root.contains(document.activeElement) && document.activeElement;
    const kept = focused && focused.matches(":focus-visible") && focused.dataset.keep;
    if (focused) rest(); // before the focused element is removed
    view?.close();
    view = state.done ? null : VIEWS[state.kind](state, send, rest);
    content.replaceChildren(
      html("div", { class: "top" }, [state.progress, state.place].map((t) => html("small", {}, t))),
      html("div", { class: "prompt" }, state.done ?? state.prompt),
      ...(view?.body ?? []),
      html(
        "div",
        { class: "buttons" },
        view?.buttons,
        view && keyButton("S", "Skip", () => send({ action: "skip" })),
        keyButton("U", "Undo", () => send({ action: "undo" })),
        html("small", { class: "asleep" }, "Click here to use the keys."),
      ),
      view?.box ?? "",
    );
    footer.replaceChildren(...(view?.footer ?? []).filter(Boolean));
    say(state.message ?? "", Boolean(state.refused));
    if (state.prompt) message.append(html("span", { class: "spoken" }, ` ${state.prompt}`));
    if (kept) root.querySelector(`[data-keep="${kept}"]`)?.focus();
    root.dataset.turn = state.turn;
    wait(false);
  }

  function lose() {
    gone = true;
    wait(false);
    content.inert = footer.inert = true;
    say(GONE, true);
  }

  model.on("change:shown", draw);
  model.on("comm_live_update", lose);
  el.append(root);
  draw();
  return () => (view?.close(), clearTimeout(timer));
}

export default { render };
