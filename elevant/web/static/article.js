// The article page: tooltips, stepping through mentions, and picking an entity.

const cards = JSON.parse(document.getElementById("cards").textContent);
const content = document.getElementById("content");
const stepper = document.getElementById("stepper");
const given = new URLSearchParams(location.search);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function remember(name, value) {
  const url = new URL(location);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(null, "", url);
}

function named({ id, name, url }) {
  const link = url ? make("a", { href: url, target: "_blank", rel: "noreferrer" }, id) : id;
  return make("span", {}, name, name && id && " ", link);
}

function described(entity) {
  if (!entity) return [make("span", { className: "muted" }, "none")];
  const mark = entity.id && make("button", { onclick: () => pick(entity.id) }, "mark all");
  return [named(entity), mark, entity.types?.length && make("small", {}, entity.types.join(", "))];
}

function drawn(card) {
  const rows = {
    Label: described(card.label),
    Predicted: stepper && described(card.predicted),
    Category: card.categories && [card.categories.join(", ")],
    Mention: card.kind && [card.kind],
    Confidence: "confidence" in card && [String(card.confidence)],
    Candidates: card.candidates && [
      ...card.candidates.map((entity) => make("div", {}, named(entity))),
      card.more && make("small", {}, `and ${card.more} more`),
    ],
  };
  const list = Object.entries(rows).flatMap(([name, nodes]) =>
    nodes ? [make("dt", {}, name), make("dd", {}, ...nodes)] : []);
  return make("div", { className: "card" },
    make("span", { className: `tag ${card.state}` }, card.verdict), " ", make("b", {}, card.text), make("dl", {}, ...list));
}

content.addEventListener("tooltip", ({ target, detail }) => {
  // The span itself comes first, then those around it.
  const spans = [];
  for (let span = target; span; span = span.parentElement.closest("[data-cards]")) spans.push(span);
  const numbers = new Set(spans.flatMap((span) => span.dataset.cards.split(" ")));
  detail.push(...[...numbers].map((number) => drawn(cards[number])));
});

let picked = null;
function pick(entity) {
  picked = entity === picked ? null : entity;
  for (const span of content.querySelectorAll("[data-entity]")) {
    span.classList.toggle("picked", span.dataset.entity === picked);
  }
  remember("entity", picked);
}

// Side by side, the order of reading is not that of the page's elements.
const articles = [...content.querySelectorAll("article")];
const stops = articles.flatMap((article) =>
  [...article.querySelectorAll("[data-stop]")].sort((a, b) =>
    a.dataset.at - b.dataset.at || a.dataset.stop - b.dataset.stop));
let place = -1;

function goTo(span) {
  content.querySelector(".current")?.classList.remove("current");
  span.classList.add("current");
  const { top, bottom } = span.getBoundingClientRect();
  if (top < content.offsetTop + 48 || bottom > innerHeight - 200) span.scrollIntoView({ block: "center" });
  span.tabIndex = 0;
  span.focus({ preventScroll: true });
  place = stops.indexOf(span);
  if (stepper) {
    const number = Number(stepper.dataset.before) + place + 1;
    document.getElementById("place").textContent = place < 0 ? "" : `${number.toLocaleString("en")} of `;
  }
}

function step(direction) {
  const next = stops[place + direction];
  const elsewhere = stepper.dataset[direction > 0 ? "next" : "previous"];
  if (next) {
    goTo(next);
    remember("case", next.dataset.stop);
  } else if (elsewhere) {
    location.assign(elsewhere);
  }
}

const KEYS = { j: 1, n: 1, ArrowRight: 1, k: -1, p: -1, ArrowLeft: -1 };
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  if (stepper && event.key in KEYS) {
    event.preventDefault();
    step(KEYS[event.key]);
  } else if (event.key === "Enter" && event.target.dataset.entity) {
    pick(event.target.dataset.entity);
  }
});
stepper?.addEventListener("click", ({ target }) => target.dataset.step && step(Number(target.dataset.step)));
content.addEventListener("click", ({ target }) => {
  const span = target.closest("[data-entity]");
  if (span && getSelection().isCollapsed) pick(span.dataset.entity);
});

if (given.get("entity")) pick(given.get("entity"));
const wanted = document.getElementById(`case-${given.get("case")}`)
  ?? content.querySelector(`[data-at="${CSS.escape(given.get("at") ?? "none")}"]`);
if (wanted) goTo(wanted);
else if (!location.hash) {
  content.focus({ preventScroll: true });
  if (content.matches(".emphasising") && !given.has("part")) stops[0]?.scrollIntoView({ block: "nearest" });
}
