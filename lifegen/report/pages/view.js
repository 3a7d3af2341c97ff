"use strict";

// The address holds the whole state, as in #ID&q=gym&twins=0. A control only changes the address, and `show` draws it.
const DEFAULTS = { id: "", q: "", plotline: "", kind: "", twins: "1", differences: "0", brief: "0", tab: "", item: "" };
const FILTERS = ["q", "plotline", "kind"];
const SWITCHES = ["twins", "differences", "brief"];

const all = (root, selector) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
const chooser = byId("story");
const catalog = JSON.parse(byId("catalog").textContent);
const options = [...chooser.options];
const entries = new Map(catalog.flatMap((entry) => [entry.id, ...entry.questions].map((id) => [id, entry])));
let state = DEFAULTS;
let drawn = {};
let texts = null;

function addressed() {
  const parts = location.hash.slice(1).split("&");
  const id = parts[0].includes("=") ? "" : parts.shift();
  const given = new URLSearchParams(`id=${id}&${parts.join("&")}`);
  return Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, given.get(name) ?? DEFAULTS[name]]));
}

function go(changes, { replace = false } = {}) {
  const { id, ...rest } = { ...state, ...changes };
  const query = new URLSearchParams(Object.entries(rest).filter(([name, value]) => value !== DEFAULTS[name]));
  const hash = `#${[encodeURIComponent(id), String(query)].filter(Boolean).join("&")}`;
  history[replace || hash === location.hash ? "replaceState" : "pushState"](null, "", hash);
  return show();
}

// Only the open story is ever in the document, so a page of hundreds stays quick.
function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

// Searching

// As `_folded` in view.py has done to the stories' texts.
const fold = (text) => text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").replace(/[ς’]/g, (it) => (it === "ς" ? "σ" : "'"));
const loadTexts = () => (texts ??= unpack("texts").then(JSON.parse));

async function matching({ q, plotline, kind }) {
  const phrase = fold(q.trim());
  const folded = phrase && (await loadTexts());
  const fits = (entry) =>
    kind
      ? entry.probes.some((probe) => probe[0] === kind && (!plotline || probe[1] === plotline))
      : !plotline || entry.plotlines.includes(plotline);
  return catalog.filter((entry, at) => fits(entry) && (!phrase || folded[at].includes(phrase)));
}

// A phrase may run across marks, and folding may change a text's length, so each folded character keeps its source.
function rangesOf(phrase, element) {
  if (!phrase || !fold(element.textContent).includes(phrase)) return [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const sources = [];
  let text = "";
  for (let node; (node = walker.nextNode()); ) {
    let start = 0;
    for (const character of node.data) {
      text += character < "\x80" ? character.toLowerCase() : fold(character);
      while (sources.length < text.length) sources.push([node, start, start + character.length]);
      start += character.length;
    }
  }
  const ranges = [];
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + phrase.length)) {
    const [first, last] = [sources[at], sources[at + phrase.length - 1]];
    const range = new Range();
    range.setStart(first[0], first[1]);
    range.setEnd(last[0], last[2]);
    ranges.push(range);
  }
  return ranges;
}

function markHits() {
  const phrase = fold(state.q.trim());
  const hits = new Map(all(main, ".heading, .text, .question, [data-list=Facts] tr").map((it) => [it, rangesOf(phrase, it)]));
  const highlight = new Highlight();
  for (const [element, ranges] of hits) {
    (element.closest(".turn") ?? element).classList.toggle("has-hit", ranges.length > 0);
    for (const range of ranges) highlight.add(range);
  }
  CSS.highlights.set("found", highlight);
  return hits;
}

// Drawing

const listed = (question, name) => question?.dataset[name].split(" ").filter(Boolean) ?? [];
const questionIn = (root, id) => all(root, ".question").find((each) => each.dataset.id === id);
const storyOf = (element) => element.closest(".story");
const hasHit = (element) => element.querySelector(".has-hit") !== null;

// Scrolls the panel alone: scrollIntoView would move the whole page too. `detail` must show, even in a long element.
function reveal(element, { margin = 0, detail = null } = {}) {
  const panel = element.closest(".list, .picture");
  const below = (it) => it.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  panel.scrollTop += below(element) - margin;
  if (detail && below(detail) > panel.clientHeight - 48) panel.scrollTop += below(detail) - panel.clientHeight / 2;
}

function drawKeys(story, question, tab) {
  for (const each of all(story, ".question")) {
    const isPicked = each === question;
    each.hidden = !isPicked && ["kind", "plotline"].some((name) => state[name] && each.dataset[name] && each.dataset[name] !== state[name]);
    each.classList.toggle("is-picked", isPicked);
    each.querySelector(".pick").setAttribute("aria-expanded", isPicked);
    each.querySelector("dl").hidden = !isPicked;
  }
  for (const list of all(story, "[data-list]")) {
    const button = story.querySelector(`[data-tab=${list.dataset.list}]`);
    const [shown, total] = [".question:not([hidden]), tbody tr", ".question, tbody tr"].map((it) => all(list, it).length);
    list.hidden = list.dataset.list !== tab;
    button.setAttribute("aria-pressed", !list.hidden);
    button.classList.toggle("has-hit", hasHit(list));
    button.querySelector("span").textContent = shown < total ? `${shown}/${total}` : total;
  }
}

function drawTimeline(story, question) {
  const [evidence, attributes] = [listed(question, "evidence"), listed(question, "attributes")];
  for (const row of all(story, ".row[data-attribute]")) {
    const isAsked = attributes.includes(row.dataset.attribute);
    row.classList.toggle("is-asked", isAsked);
    for (const dot of all(row, "[data-item]")) dot.classList.toggle("is-evidence", evidence.includes(dot.dataset.item));
    for (const end of ["x1", "x2"]) {
      if (isAsked && question.dataset.x) row.querySelector(".asked").setAttribute(end, `${question.dataset.x}%`);
      else row.querySelector(".asked").removeAttribute(end);
    }
  }
}

// Narrows the items to a question's, or else to those that the search found. Returns the one to bring into sight.
function drawItems(story, question, isPair) {
  const [evidence, traps] = [listed(question, "evidence"), listed(question, "traps")];
  const items = all(story, ".item");
  const found = question ? [] : items.filter(hasHit);
  const isNarrowed = Boolean(question) || found.length > 0;
  const stops = question ? items.filter((item) => evidence.includes(item.dataset.number)) : found;
  for (const item of items) {
    item.classList.toggle("is-evidence", evidence.includes(item.dataset.number));
    item.classList.toggle("is-trap", traps.includes(item.dataset.number));
    item.classList.toggle("is-stop", stops.includes(item));
    const isSpare = (state.brief === "1" && item.matches(".filler")) || (isPair && state.differences === "1" && item.matches(".shared"));
    item.hidden = isNarrowed ? !item.matches(".is-stop, .is-trap") : isSpare;
  }
  const named = items.find((item) => item.dataset.number === state.item && (story.matches(".is-open") || !item.hidden));
  const current = named ?? stops[0];
  if (current) current.hidden = false;
  for (const item of items) item.classList.toggle("is-current", item === current);

  const [noun, place] = [question ? "Evidence" : "Match", stops.indexOf(current) + 1];
  story.querySelector(".stepper output").value = `${noun} ${place || "–"} of ${stops.length}`;
  story.querySelector(".stepper").hidden = !stops.length;
  story.querySelector(".whole").hidden = isNarrowed;
  story.querySelector(".clear").hidden = !isNarrowed;
  story.querySelector(".none").hidden = items.some((item) => !item.hidden);
  return current;
}

function drawGroup(entry) {
  const stories = all(main, ".story");
  const open = stories.find((story) => story.dataset.id === entry.id);
  const picked = questionIn(open, state.id);
  const isPair = state.twins === "1" && stories.length > 1;
  const tabs = all(open, "[data-tab]").map((button) => button.dataset.tab);
  const tab = tabs.includes(state.tab) ? state.tab : (picked?.parentElement.dataset.list ?? tabs[0]);
  const hits = markHits();
  main.firstElementChild.classList.toggle("pair", isPair);
  for (const story of stories) {
    story.classList.toggle("is-open", story === open);
    story.hidden = story !== open && !isPair;
  }
  for (const story of stories) {
    const question = story === open ? picked : questionIn(story, picked?.dataset.twin);
    drawKeys(story, question, tab);
    drawTimeline(story, question);
    const item = drawItems(story, question, isPair);
    const row = story.querySelector(".is-asked");
    if (row) reveal(row, { margin: story.querySelector(".axis").offsetHeight - 1 });
    if (question && drawn.id !== state.id) reveal(question);
    if (item) {
      const mention = all(item, "mark").find((mark) => listed(question, "attributes").includes(mark.dataset.attribute));
      reveal(item, { detail: question ? mention : hits.get(item.querySelector(".has-hit .text"))?.[0] });
    }
  }
  // On a narrow screen the panels are stacked, and the page itself has to move.
  const hasMoved = drawn.id !== state.id || drawn.item !== state.item;
  if (hasMoved && (picked || state.item)) open.querySelector(".items").scrollIntoView({ block: "end" });
}

function say(message) {
  byId("message").hidden = !message;
  byId("message").firstElementChild.textContent = message;
}

async function show() {
  const wanted = (state = addressed());
  main.setAttribute("aria-busy", true);
  for (const name of FILTERS) if (byId(name).value !== state[name]) byId(name).value = state[name];
  for (const name of SWITCHES) byId(name).checked = state[name] === "1";
  byId("differences").disabled = state.twins !== "1";
  document.body.classList.toggle("brief", state.brief === "1");

  const matches = await matching(wanted);
  const entry = wanted.id ? entries.get(wanted.id) : matches[0];
  const html = entry && entry.group !== drawn.entry?.group && (await unpack(`group-${entry.group}`));
  if (state !== wanted) return;
  if (html || !entry) main.innerHTML = html || "";

  chooser.replaceChildren(...options.filter((_, at) => catalog[at] === entry || matches.includes(catalog[at])));
  chooser.value = entry?.id ?? "";
  chooser.hidden = !chooser.length;
  const isFiltered = FILTERS.some((name) => state[name].trim());
  byId("found").value = isFiltered ? `${matches.length} of ${catalog.length} match` : "";
  if (entry) say("");
  else if (state.id) say(`Nothing on this page has the id “${state.id}”. It may belong to a story that was left out, or to another dataset.`);
  else say("No story on this page matches.");
  if (entry) drawGroup(entry);
  drawn = { entry, id: state.id, item: state.item };
  main.setAttribute("aria-busy", false);
}

// Controls

const pickedIn = (story) => story.querySelector(".is-picked");
const placeOf = (story) => (pickedIn(story) ?? story).dataset.id;
const visit = (id, changes = {}) => go({ id, tab: "", item: "", ...changes });
// The tab is named so that it stays open once its question is closed.
const unpick = (story, changes = {}) => {
  const tab = story.querySelector("[data-list]:not([hidden])").dataset.list;
  return visit(story.dataset.id, { tab: tab === "Probes" ? "" : tab, ...changes });
};

function step(story, by) {
  const items = all(story, ".item");
  if (by < 0) items.reverse();
  const at = items.findIndex((item) => item.matches(".is-current"));
  const next = [...items.slice(at + 1), ...items].find((item) => item.matches(".is-stop"));
  go({ id: placeOf(story), item: next.dataset.number });
}

async function use(control) {
  const story = storyOf(control);
  const { tab, item, twin } = control.dataset;
  if (tab) go({ tab });
  else if (twin) visit(pickedIn(story)?.dataset.twin || twin);
  else if (item) {
    await go({ id: placeOf(story), item });
    story.querySelector(".is-current")?.focus({ preventScroll: true });
  } else if (control.matches(".step")) step(story, Number(control.dataset.step));
  else if (control.matches(".skip")) story.querySelector("[data-tab]").focus();
  else if (control.matches(".clear")) unpick(story, { q: "" });
  else if (control.parentElement.matches(".is-picked")) unpick(story);
  else visit(control.parentElement.dataset.id);
}

main.addEventListener("click", ({ target }) => {
  const control = target.closest("button, [role=button]");
  if (control) use(control);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const by = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (by && target.matches(".pick")) {
    const picks = all(target.closest(".list"), ".question:not([hidden]) .pick");
    const next = picks[picks.indexOf(target) + by];
    event.preventDefault();
    next?.focus();
    if (next) visit(next.parentElement.dataset.id);
  } else if ((key === "Enter" || key === " ") && target.matches("[role=button]")) {
    event.preventDefault();
    use(target);
  } else if (key === "Escape" && drawn.entry && target.id !== "q") {
    unpick(main.querySelector(".is-open"));
  }
});

async function filter({ target }) {
  main.setAttribute("aria-busy", true);
  const chosen = () => Object.fromEntries(FILTERS.map((name) => [name, byId(name).value]));
  const filters = chosen();
  const matches = await matching(filters);
  if (FILTERS.some((name) => filters[name] !== chosen()[name])) return;
  // Typing a phrase is one step for the Back button.
  const replace = target.id === "q" && Boolean(state.q && filters.q);
  go({ ...filters, id: matches.includes(drawn.entry) ? drawn.entry.id : "", tab: "", item: "" }, { replace });
}

for (const name of FILTERS) byId(name).addEventListener("input", filter);
for (const name of SWITCHES) byId(name).addEventListener("change", ({ target }) => go({ [name]: target.checked ? "1" : "0" }));
chooser.addEventListener("change", () => visit(chooser.value));
window.addEventListener("popstate", show);
history.scrollRestoration = "manual";
show().then(loadTexts);
