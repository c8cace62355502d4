// Helpers of the article and the document page.

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export function remember(name, value) {
  const url = new URL(location);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(null, "", url);
}

// A tooltip's card. `rows` has the nodes for each name, or nothing to leave it out.
export function card(heading, rows) {
  const list = Object.entries(rows).flatMap(([name, nodes]) =>
    nodes ? [make("dt", {}, name), make("dd", {}, ...nodes)] : []);
  return make("div", { className: "card" }, ...heading, make("dl", {}, ...list));
}

export function onStep(step) {
  const keys = { j: 1, n: 1, ArrowRight: 1, k: -1, p: -1, ArrowLeft: -1 };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    if (!(event.key in keys) || event.target.matches("input")) return;
    event.preventDefault();
    step(keys[event.key]);
  });
  for (const button of document.querySelectorAll("[data-step]")) {
    button.onclick = () => step(Number(button.dataset.step));
  }
}

// `room` is kept free below it, for its tooltip.
export function bringIntoView(span, room = 200) {
  const content = document.getElementById("content");
  content.querySelector(".current")?.classList.remove("current");
  span.classList.add("current");
  const { top, bottom } = span.getBoundingClientRect();
  if (top < content.offsetTop + 48 || bottom > innerHeight - room) span.scrollIntoView({ block: "center" });
  span.tabIndex = 0;
  span.focus({ preventScroll: true });
}
