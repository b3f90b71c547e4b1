// The page is whole without this script, which adds the toolbar, the marks, the second view and
// the keys.
"use strict";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const topOf = (element) => element.getBoundingClientRect().top;
root.classList.add("scripted");

// Gives each line of a chunk its row in the side-by-side view. Partners never cross, so the
// next deleted and the next added line that have one belong together.
function pairLines(chunk) {
  if (chunk.classList.contains("paired")) return;
  chunk.classList.add("paired");
  let row = 0;
  const deleted = [];
  const added = [];
  const isAlone = (line) => line && !line.hasAttribute("data-pair");
  const endBlock = () => {
    while (deleted.length || added.length) {
      const alone = [deleted, added].filter((side) => isAlone(side[0]));
      row++;
      for (const side of alone.length ? alone : [deleted, added]) {
        if (side.length) side.shift().style.gridRow = row;
      }
    }
  };
  for (const line of [...chunk.children]) {
    if (line.classList.contains("add")) {
      added.push(line);
    } else if (line.classList.contains("del")) {
      if (added.length) endBlock();
      deleted.push(line);
    } else {
      endBlock();
      line.style.gridRow = ++row;
      const twin = line.cloneNode(true);
      twin.removeAttribute("id");
      twin.classList.add("twin");
      line.before(twin);
    }
  }
  endBlock();
}

const TWO_SIDED = ".fold, .member:not(:has(> summary > :is(.added, .deleted)))";

// Only what is near the screen is paired, so that the switch is quick on any page.
const pairer = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && pairLines(entry.target)),
  { rootMargin: "100%" },
);

function watchChunks() {
  pairer.disconnect();
  if (!root.matches(".split")) return;
  for (const section of all(TWO_SIDED)) {
    section.querySelectorAll(".lines").forEach((chunk) => pairer.observe(chunk));
  }
}

function press(id) {
  const on = byId(id).getAttribute("aria-pressed") !== "true";
  byId(id).setAttribute("aria-pressed", on);
  return on;
}

// The line that is being read stays where it is.
function toggleSplit() {
  const line = document.elementFromPoint(innerWidth * 0.7, 180)?.closest(".lines p");
  const before = line && topOf(line);
  if (root.classList.toggle("split", press("split")) && line?.closest(TWO_SIDED)) {
    pairLines(line.parentElement);
  }
  if (line) scrollBy(0, topOf(line) - before);
  watchChunks();
}

function toggleCollapse() {
  const collapsed = press("collapse");
  all(".member").forEach((member) => (member.open = !collapsed));
}

function toggleTheme() {
  const dark = root.matches(".dark, .light")
    ? root.matches(".dark")
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.classList.toggle("light", dark);
  root.classList.toggle("dark", !dark);
}

function toggleLists() {
  const lists = all(".files");
  const open = !lists.some((list) => list.open);
  lists.forEach((list) => (list.open = open));
}

// Every word must be in the status or the path; one that starts with "-" must not.
function applyFilter() {
  const words = byId("filter").value.toLowerCase().split(/\s+/).filter((w) => w && w !== "-");
  const rows = all(".files li");
  let shown = 0;
  for (const row of rows) {
    const text = [".badge", ".path"].map((part) => row.querySelector(part).textContent);
    const has = (word) => text.some((part) => part.toLowerCase().includes(word));
    row.hidden = !words.every((word) => (word[0] === "-" ? !has(word.slice(1)) : has(word)));
    const member = byId(row.id.replace("r", "m"));
    if (member) member.hidden = row.hidden;
    shown += !row.hidden;
  }
  byId("matches").textContent = words.length ? `${shown} of ${rows.length}` : "";
}

const switchesOf = (element) => [...element.dataset.roles].map((role) => byId("role" + role));
const isOn = (element) => switchesOf(element).some((box) => box.checked);
const shownMembers = () => all(".member:not([hidden])").filter(isOn);

// Where the browser refuses storage, marks last as long as the page. So do those without a name.
function storedMark(box, value) {
  try {
    const key = "git-whl read " + box.name;
    if (box.name && value !== undefined) localStorage[value ? "setItem" : "removeItem"](key, "1");
    return box.name ? key in localStorage : box.checked;
  } catch {
    return box.checked;
  }
}

// Two members with the same change share their mark. One that is read is closed.
function showMarks() {
  for (const box of all(".mark input")) {
    const member = box.closest(".member");
    const row = byId(member.id.replace("m", "r"));
    box.checked = storedMark(box);
    if (row.matches(".read") !== box.checked) member.open = !row.classList.toggle("read");
  }
  const boxes = all(".member").filter(isOn).map((member) => member.querySelector("input"));
  const left = boxes.filter((box) => !box.checked).length;
  byId("left").textContent = boxes.length ? `${left} of ${boxes.length} left` : "";
}

function mark(box) {
  const member = box.closest(".member");
  storedMark(box, box.checked);
  showMarks();
  if (topOf(member) < 0) member.scrollIntoView();
}

// A link must work even if its target is filtered out, switched off or collapsed.
function reveal(hash) {
  const target = byId(hash.slice(1));
  if (!target) return;
  let hidden = target.closest("[hidden], details:not([open])");
  if (target.closest("[hidden]")) {
    byId("filter").value = "";
    applyFilter();
  }
  for (let at = target; at; at = at.parentElement) {
    if (at.tagName === "DETAILS") at.open = true;
    if (at.dataset.roles && !isOn(at)) {
      switchesOf(at)[0].click();
      hidden = at;
    }
  }
  if (hidden) target.scrollIntoView();
}

// The focus while that is on the screen, and else the member at the top of the screen.
function current() {
  const focus = document.activeElement;
  if (focus.closest(".member") && topOf(focus) >= 0 && topOf(focus) <= innerHeight) return focus;
  const members = shownMembers();
  const edge = byId("roles").getBoundingClientRect().bottom + 12;
  return members.find((member) => member.getBoundingClientRect().bottom > edge) ?? members.at(-1);
}

function markAndGoOn() {
  const member = current()?.closest(".member");
  if (!member) return;
  member.querySelector("input").click();
  member.firstElementChild.focus();
  if (!member.open) step(MEMBERS, 1);
}

function step(selector, direction) {
  const stops = all(selector).filter((stop) => isOn(stop.parentElement));
  let from = current();
  if (!from) return;
  if (from.matches(".member") && topOf(from) < 0 && direction > 0) from = from.firstElementChild;
  const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  if (direction < 0) stops.reverse();
  const next = stops.find((stop) => from.compareDocumentPosition(stop) & side);
  if (!next) return;
  (next.tagName === "SUMMARY" ? next.parentElement : next).scrollIntoView();
  next.focus({ preventScroll: true });
}

// Marks in the list the members that are on the screen.
const tracker = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const row = byId(target.id.replace("m", "r"));
    row.classList.toggle("current", isIntersecting);
    const list = row.closest(".files");
    if (!isIntersecting) continue;
    const offset = row.offsetTop - list.scrollTop;
    if (offset < 0 || offset > list.clientHeight) list.scrollTop += offset - list.clientHeight / 2;
  }
});

const MEMBERS = ".member:not([hidden]) > summary";
const HUNKS = ".member[open]:not([hidden]) .hunk";
const buttons = { split: toggleSplit, collapse: toggleCollapse, theme: toggleTheme };
const keys = {
  j: () => step(MEMBERS, 1),
  k: () => step(MEMBERS, -1),
  n: () => step(HUNKS, 1),
  p: () => step(HUNKS, -1),
  c: toggleCollapse,
  f: toggleLists,
  r: markAndGoOn,
  s: toggleSplit,
  t: toggleTheme,
  "/": () => byId("filter").focus(),
};
for (let role = 0; role < 7; role++) keys[role + 1] = () => byId("role" + role).click();

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.id === "filter") {
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
  } else if (Object.hasOwn(keys, event.key)) {
    event.preventDefault();
    keys[event.key]();
  }
});
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) reveal(link.hash);
  else if (event.target.tagName === "BUTTON") buttons[event.target.id]();
});
addEventListener("input", ({ target }) => {
  if (target.id === "filter") applyFilter();
  else if (target.closest(".mark")) mark(target);
  else showMarks();
});
addEventListener("storage", showMarks);
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("DOMContentLoaded", () => {
  showMarks();
  reveal(location.hash);
  all(".member").forEach((member) => tracker.observe(member));
  // The toolbar works while a long page loads, so later members have to catch up.
  if (byId("filter").value) applyFilter();
  watchChunks();
});
