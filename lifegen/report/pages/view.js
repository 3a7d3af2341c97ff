"use strict";

const all = (root, selector) => [...root.querySelectorAll(selector)];
const chooser = document.getElementById("story");
const twins = document.getElementById("twins");
const brief = document.getElementById("brief");
const byId = new Map(all(document, ".story, .question").map((element) => [element.dataset.id, element]));
const storyOf = (element) => element.closest(".story");
const siblings = (story) => [...story.parentElement.children];

function showStory(story) {
  chooser.value = story.dataset.id;
  for (const group of all(document, ".group")) group.hidden = group !== story.parentElement;
  for (const each of siblings(story)) each.hidden = each !== story && !twins.checked;
  story.parentElement.classList.toggle("pair", twins.checked && siblings(story).length > 1);
}

function showTab(story, name) {
  for (const tab of all(story, "[data-tab]")) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
  for (const list of all(story, "[data-list]")) list.hidden = list.dataset.list !== name;
}

// Scrolls the panel alone: scrollIntoView would move the whole page too.
function reveal(element, margin = 0) {
  element.closest(".list, .picture").scrollTop = element.offsetTop - margin;
}

// Marks what bears on `question` in its story, or with null clears the marks.
function mark(story, question) {
  const listed = (name) => (question ? question.dataset[name].split(" ") : []);
  const [evidence, traps, attributes] = ["evidence", "traps", "attributes"].map(listed);
  story.classList.toggle("has-pick", question !== null);
  for (const each of all(story, ".question")) {
    each.classList.toggle("is-picked", each === question);
    each.querySelector(".pick").setAttribute("aria-expanded", each === question);
    each.querySelector("dl").hidden = each !== question;
  }
  for (const item of all(story, ".item")) {
    item.classList.toggle("is-evidence", evidence.includes(item.dataset.number));
    item.classList.toggle("is-trap", traps.includes(item.dataset.number));
  }
  for (const row of all(story, "[data-attribute]")) {
    const isAsked = attributes.includes(row.dataset.attribute);
    row.classList.toggle("is-asked", isAsked);
    for (const dot of all(row, ".dot")) dot.classList.toggle("is-evidence", evidence.includes(dot.dataset.item));
    for (const end of ["x1", "x2"]) {
      if (isAsked && question.dataset.x) row.querySelector(".asked").setAttribute(end, `${question.dataset.x}%`);
      else row.querySelector(".asked").removeAttribute(end);
    }
  }
  if (!question) return;
  showTab(story, question.parentElement.dataset.list);
  reveal(question);
  story.querySelector(".items .list").scrollTop = 0;
  const row = story.querySelector(".is-asked");
  if (row) reveal(row, story.querySelector(".axis").offsetHeight - 1);
}

function pick(story, question) {
  const twin = question && byId.get(question.dataset.twin);
  for (const each of siblings(story)) mark(each, each === story ? question : twin || null);
  history.replaceState(null, "", `#${(question || story).dataset.id}`);
}

function jump(story, number) {
  const item = all(story, ".item").find((each) => each.dataset.number === number);
  if (!item.offsetParent) pick(story, null);
  reveal(item);
  item.focus();
}

function followAddress() {
  const target = byId.get(location.hash.slice(1));
  showStory(target ? storyOf(target) : byId.get(chooser.value));
  if (target) pick(storyOf(target), target.matches(".question") ? target : null);
}

document.querySelector("main").addEventListener("click", (event) => {
  const control = event.target.closest("button, .dot");
  if (!control) return;
  const story = storyOf(control);
  if (control.dataset.tab) for (const each of siblings(story)) showTab(each, control.dataset.tab);
  else if (control.dataset.item) jump(story, control.dataset.item);
  else pick(story, control.closest(".question:not(.is-picked)"));
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
  const next = step && event.target.matches(".pick") && event.target.parentElement[step];
  if (next) {
    event.preventDefault();
    next.querySelector(".pick").focus();
    pick(storyOf(next), next);
  } else if (event.key === "Escape") {
    pick(byId.get(chooser.value), null);
  }
});

chooser.addEventListener("change", () => {
  showStory(byId.get(chooser.value));
  pick(byId.get(chooser.value), null);
});
twins.addEventListener("change", () => showStory(byId.get(chooser.value)));
const shorten = () => document.body.classList.toggle("brief", brief.checked);
brief.addEventListener("change", shorten);
window.addEventListener("hashchange", followAddress);
shorten();
followAddress();
