// Draws the view that the address names, whenever the address or the width changes.
import { layoutFor } from "./charts.js";
import { makeControls, showControls, showViews } from "./controls.js";
import { data, extractOf } from "./data.js";
import { element } from "./dom.js";
import { gapOf, panelOf } from "./panels.js";
import { swapPlaces } from "./places.js";
import { sentencesOf } from "./sentences.js";
import { readState } from "./state.js";
import { closeText } from "./texts.js";

const main = document.getElementById("main");
let drawn = {};
let queue = Promise.resolve();

async function viewSection(view, state, layout) {
  const heading = [element("h2", {}, view.question), element("p", { class: "lead" }, view.about)];
  const gaps = view.panels.map((panel) => extractOf(panel).gap);
  if (gaps.every((gap) => gap && gap.reason === gaps[0].reason)) return element("article", {}, heading, gapOf(gaps[0]));
  const sections = view.sentences ? [sentencesOf(state)] : [];
  for (const panel of view.panels) {
    if (panel.optional && !Object.keys(extractOf(panel).values).length) continue;
    sections.push(await panelOf(panel, state, layout));
  }
  return element("article", {}, heading, sections);
}

async function draw() {
  const state = readState();
  const [before, address, focused, top] = [drawn, location.hash, document.activeElement.id, scrollY];
  const now = (drawn = { view: state.view, layout: layoutFor(main.clientWidth) });
  const known = swapPlaces(focused);
  main.setAttribute("aria-busy", "true");
  if (address !== main.dataset.address) closeText();
  showControls(state);

  const parts = [];
  if (state.unknown.length) {
    parts.push(element("p", { class: "gap", role: "alert" }, `The link asks for what this report lacks: ${state.unknown.join(", ")}.`));
  }
  const views = data.views.filter((view) => [view.id, "all"].includes(state.view));
  for (const view of views) parts.push(await viewSection(view, state, now.layout));

  showViews(state);
  main.replaceChildren(...parts);
  const isSameWidth = now.layout === (before.layout ?? now.layout);
  const target = !known && state.panel && isSameWidth && document.getElementById(`${state.panel}-title`);
  (target || document.getElementById(known?.focused ?? focused))?.focus({ preventScroll: true });
  if (target) target.scrollIntoView();
  else if (before.view) scrollTo(0, known?.top ?? (before.view === state.view ? top : 0));
  const title = views.length > 1 ? "All views" : views[0].title;
  document.getElementById("status").textContent = `${title}. Scope: ${state.scope}. Splits: ${state.pairs}.`;
  main.dataset.address = address;
  main.setAttribute("aria-busy", "false");
}

// What an earlier choice drew must not stay on show under the controls of a later one.
function fail(error) {
  main.replaceChildren(element("p", { class: "gap", role: "alert" }, `This view could not be drawn: ${error}`));
  reportError(error);
}

// One drawing at a time, as two would take each other's charts.
const redraw = () => (queue = queue.then(draw).catch(fail));

makeControls();
document.getElementById("skip").addEventListener("click", () => main.focus());
addEventListener("hashchange", redraw);
addEventListener("resize", () => layoutFor(main.clientWidth) !== drawn.layout && redraw());
redraw();
