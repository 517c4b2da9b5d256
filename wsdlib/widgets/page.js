// Making elements. Text goes in as text nodes, so a user's words are never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// Notebook takes 1, A, D D and the arrows, unless the focused element itself says no.
function html(tag, attributes = {}, ...children) {
  const ours = { ...attributes, "data-lm-suppress-shortcuts": true };
  return fill(document.createElement(tag), ours, children);
}

function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(element, attributes, children);
}

function classes(flags) {
  return Object.keys(flags).filter((name) => flags[name]).join(" ");
}

// The second click of a double click would fall on a question that nobody has seen.
function button(attributes, act, ...children) {
  const onclick = (event) => event.detail < 2 && act(event);
  return html("button", { type: "button", ...attributes, onclick }, children);
}

function keyButton(key, name, act) {
  const attributes = { "aria-label": name, "aria-keyshortcuts": key };
  return button(attributes, act, html("kbd", {}, key), name);
}

function note(title, text) {
  return html("small", { class: "note" }, html("b", {}, `${title}. `), text);
}

// A box for a name. The Enter that ends an IME's conversion is not the one that saves.
function nameBox(title, suggestions, save, close) {
  const list = `wsdlib-names-${Math.random().toString(36).slice(2)}`;
  const onkeydown = (event) => {
    if (event.isComposing || event.keyCode === 229 || event.repeat) return;
    if (event.key === "Enter") submit();
    if (event.key === "Escape") close();
  };
  const input = html("input", { type: "text", list, autocomplete: "off", onkeydown });
  const submit = () => input.value.trim() && save(input.value.trim());
  const box = html(
    "div",
    { class: "buttons", hidden: "" },
    html("label", {}, title, " ", input),
    html("datalist", { id: list }, suggestions.map((value) => html("option", { value }))),
    button({}, submit, "Save"),
    button({}, close, "Cancel"),
  );
  const open = () => {
    box.hidden = false;
    input.focus();
  };
  return { box, open };
}
