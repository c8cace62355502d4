// Menus, and forms that apply as they are changed. All that they choose goes into the address.

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});
document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

const side = document.querySelector(".side");
if (side) {
  const narrow = matchMedia("(max-width: 900px)");
  (narrow.onchange = () => (side.open = !narrow.matches))();
  const current = side.querySelector(".side-list > [aria-current]");
  if (current && side.open) current.scrollIntoView({ block: "center" });
}

const form = document.querySelector("form[data-live]");
const groups = [...(form?.querySelectorAll("fieldset") ?? [])].map((fieldset) => ({
  head: fieldset.querySelector("[data-group]"),
  boxes: [...fieldset.querySelectorAll("[name=columns]")],
  isDefault: "default" in fieldset.dataset,
}));

function tickGroups(changed) {
  for (const { head, boxes } of groups) {
    if (head === changed) boxes.forEach((box) => (box.checked = head.checked));
    head.checked = boxes.every((box) => box.checked);
    head.indeterminate = !head.checked && boxes.some((box) => box.checked);
  }
}

function chosenColumns() {
  if (groups.every(({ head, isDefault }) => head.checked === isDefault && !head.indeterminate)) return "";
  const keys = groups.flatMap(({ head, boxes }) =>
    head.checked ? head.dataset.group : boxes.filter((box) => box.checked).map((box) => box.value));
  return keys.join(",") || "none";
}

function address() {
  const query = new URLSearchParams(new FormData(form));
  for (const input of form.querySelectorAll("input[data-default]:checked")) query.delete(input.name);
  if (groups.length) query.set("columns", chosenColumns());
  const filled = new URLSearchParams([...query].filter(([, value]) => value));
  return location.pathname + (filled.size ? `?${filled}`.replaceAll("%2C", ",") : "");
}

let request;
let timer;
let lastChanged;

async function apply(changed) {
  const url = address();
  // One search, however many letters it has, is one step back.
  const isSameSearch = changed === lastChanged && changed.type === "search";
  history[isSameSearch ? "replaceState" : "pushState"](null, "", url);
  lastChanged = changed;
  request?.abort();
  request = new AbortController();
  const regions = [...document.querySelectorAll("[data-swap]")];
  regions.at(-1).ariaBusy = "true";
  try {
    const reply = await fetch(url, { signal: request.signal });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (regions.some((region) => !page.getElementById(region.id))) return location.reload();
    for (const region of regions) region.replaceWith(page.getElementById(region.id));
    document.dispatchEvent(new Event("swapped"));
  } catch (error) {
    if (error.name !== "AbortError") location.reload();
  }
}

if (form) {
  tickGroups();
  form.addEventListener("input", ({ target }) => {
    tickGroups(target);
    clearTimeout(timer);
    timer = setTimeout(apply, target.type === "search" ? 150 : 0, target);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(timer);
    apply(document.activeElement);
  });
  addEventListener("popstate", () => location.hash || location.reload());
}
