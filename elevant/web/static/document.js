// The coreference document: picking an entity or a category of errors, and the tooltips.
import { activate, draw, spanOf } from "./arrows.js";
import { bringIntoView, card, make, onStep, remember } from "./page.js";

const { errors, mentions, rules } = JSON.parse(document.getElementById("data").textContent);
const content = document.getElementById("content");
const buttons = [...document.querySelectorAll(".side button")];
const names = new Map(buttons.map((button) => [button.dataset.entity, button.firstElementChild.textContent]));
const errorAt = new Map(errors.map((error) => [error.anaphor, error]));
const given = new URLSearchParams(location.search);
const KEYS = ["entity", "kind", "category"];
let choice = {};
let arrows = [];
let place = -1;

const isChosen = (other) => KEYS.every((key) => (other[key] ?? null) === (choice[key] ?? null));
const rulesOf = ({ anaphor, antecedent }) => (mentions[anaphor].antecedent === antecedent && mentions[anaphor].rules) || [];

function arrowsOf({ entity, kind, category }) {
  if (!entity && !kind && !category) return [];
  const wrong = errors.filter((error) =>
    (!entity || mentions[error.anaphor].entity === entity)
    && (!kind || error.kind === kind) && (!category || error.categories.includes(category)));
  // A system's entity also shows its right links, with the rules that made them.
  const right = Object.entries(mentions)
    .filter(([id, mention]) => mention.entity === entity && mention.rules?.length && !errorAt.has(Number(id)))
    .map(([id, { antecedent }]) => ({ anaphor: Number(id), antecedent, kind: "link", categories: [] }));
  return [...wrong, ...right]
    .map((link) => ({ ...link, category: link.categories[0] ?? "", rules: rulesOf(link).join(", ") }))
    .sort((a, b) => (spanOf(a.anaphor).compareDocumentPosition(spanOf(b.anaphor)) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

function choose(chosen) {
  choice = chosen;
  arrows = arrowsOf(choice);
  const joined = new Set(arrows.flatMap(({ anaphor, antecedent }) => [anaphor, antecedent]));
  for (const span of content.querySelectorAll("[data-cards]")) {
    span.classList.toggle("picked", span.dataset.entity === choice.entity || joined.has(Number(span.dataset.cards)));
  }
  content.classList.toggle("picking", !isChosen({}));
  for (const button of buttons) button.ariaPressed = isChosen(button.dataset);
  for (const key of KEYS) remember(key, choice[key]);
  carry();
  draw(arrows);
  goTo(null);
}

// The links to other documents and trees keep what is chosen. Categories differ from tree to tree.
function carry() {
  const now = new URLSearchParams(location.search);
  for (const link of document.querySelectorAll('a[href^="/-/document?"]')) {
    const query = new URLSearchParams(link.search);
    for (const key of ["kind", "category", "colour"]) {
      if (now.has(key)) query.set(key, now.get(key));
      else query.delete(key);
    }
    if (query.get("tree") !== now.get("tree")) query.delete("category");
    link.setAttribute("href", `/-/document?${query}`);
  }
}

function goTo(id) {
  place = arrows.findIndex(({ anaphor }) => anaphor === id);
  if (id) bringIntoView(spanOf(id), 380);
  else content.querySelector(".current")?.classList.remove("current");
  activate(id);
  remember("mention", id);
  const counted = `${place < 0 ? "" : `${place + 1} of `}${arrows.length} arrow${arrows.length === 1 ? "" : "s"}`;
  document.getElementById("place").textContent = isChosen({}) ? "Pick an entity or a category" : counted;
}

function toggle({ entity, kind, category }) {
  choose(isChosen({ entity, kind, category }) ? {} : { entity, kind, category });
}

function showFirst() {
  (arrows.length ? spanOf(arrows[0].anaphor) : content.querySelector(".picked"))?.scrollIntoView({ block: "center" });
}

for (const button of buttons) {
  button.onclick = () => {
    toggle(button.dataset);
    showFirst();
  };
}

// Where both sides have a mention, the one whose entities are coloured is meant.
function entityAt(span) {
  const own = mentions[span.dataset.cards];
  return (own.entity.startsWith(content.dataset.colour) || !own.twin ? own : mentions[own.twin]).entity;
}
content.addEventListener("click", ({ target }) => {
  const span = target.closest("[data-cards]");
  if (span && getSelection().isCollapsed) toggle({ entity: entityAt(span) });
});
content.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.dataset.entity) toggle({ entity: target.dataset.entity });
});
for (const input of document.querySelectorAll("[name=colour]")) {
  input.onchange = () => {
    content.dataset.colour = input.value;
    remember("colour", input.value === "key" ? null : input.value);
    carry();
  };
}
onStep((direction) => arrows[place + direction] && goTo(arrows[place + direction].anaphor));

function described(id, place) {
  const mention = mentions[id];
  const error = errorAt.get(Number(id));
  const isKey = mention.entity.startsWith("key");
  const side = make("span", { className: `tag ${isKey ? "warning" : "unknown"}` }, isKey ? "Reference" : "System");
  return card([side, " ", make("b", {}, mention.text)], {
    Entity: [`${names.get(mention.entity)} (id ${mention.cluster}, ${mention.size} mention${mention.size === 1 ? "" : "s"})`,
      !mention.twin && make("small", {}, `The ${isKey ? "system" : "reference"} lacks this mention.`)],
    Mention: !place && mention.about && [mention.about],
    "Linked to": mention.antecedent && [mentions[mention.antecedent].text, "score" in mention && make("small", {}, `score ${mention.score}`)],
    Rules: mention.rules?.length && mention.rules.flatMap((name) => [make("div", {}, name), rules[name] && make("small", {}, rules[name])]),
    Error: error && [`${error.kind}: ${error.categories.join(", ")}`, make("small", {}, `antecedent “${mentions[error.antecedent].text}”`)],
  });
}
content.addEventListener("tooltip", ({ target, detail }) => {
  const id = target.dataset.cards;
  detail.push(...[id, mentions[id].twin].filter(Boolean).map(described));
});

const wanted = mentions[given.get("mention")] ? Number(given.get("mention")) : null;
const asked = Object.fromEntries(KEYS.map((key) => [key, given.get(key)]));
choose(wanted && isChosen(asked) ? { entity: mentions[wanted].entity } : asked);
if (wanted) goTo(wanted);
else {
  content.focus({ preventScroll: true });
  showFirst();
}
