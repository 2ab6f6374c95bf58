// The list of views, and the controls that apply to all of them.
import { data } from "./data.js";
import { element, menu, swatch } from "./dom.js";
import { address, change, readState } from "./state.js";

const PAIR_NAMES = new Map([
  ["main", "main pairs"],
  ["all", "all pairs"],
]);
const isAlone = () => data.corpora.length === 1;

export function showViews(state) {
  const links = [...data.views, { id: "all", title: "All" }].map(({ id, title }) =>
    element("a", { id: `view-${id}`, href: address({ view: id }), "aria-current": id === state.view && "page" }, title),
  );
  document.getElementById("views").replaceChildren(...links);
}

// An empty value says that none is chosen; no value at all stands for the default.
const chooseBundles = (names) => change({ bundle: names.length ? names : "" });

function checkbox({ bundle, kind, corpora, colour }) {
  const toggle = (event) => {
    const others = readState().bundles.filter((name) => name !== bundle);
    chooseBundles(event.target.checked ? [...others, bundle] : others);
  };
  const input = element("input", { type: "checkbox", value: bundle, "aria-label": bundle, change: toggle });
  const label = kind === "split" ? bundle.slice(corpora[0].length + 1) : [swatch(colour), bundle];
  return element("label", { class: kind === "split" && "split" }, input, label);
}

function bundlePicker() {
  const lines = [];
  for (const row of data.bundles) {
    if (row.kind === "split") lines.at(-1).append(checkbox(row));
    else lines.push(element("div", {}, checkbox(row)));
  }
  const ofKind = (kind) => data.bundles.filter((row) => row.kind === kind).map((row) => row.bundle);
  const shortcuts = [
    element("button", { id: "bundles-whole", click: () => change({ bundle: null }) }, isAlone() ? "As at first" : "Whole corpora"),
    element("button", { id: "bundles-splits", click: () => chooseBundles(ofKind("split")) }, "Splits"),
    element("button", { id: "bundles-none", click: () => chooseBundles([]) }, "None"),
  ];
  const summary = element("summary", { id: "bundles-summary" });
  const list = element("div", { class: "list" }, element("p", { class: "tools" }, shortcuts), lines);
  const picker = element("details", { id: "bundles" }, summary, list);
  picker.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    picker.open = false;
    summary.focus();
  });
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => (picker.open &&= picker.contains(event.target)));
  }
  return element("span", { class: "menu" }, element("span", {}, isAlone() ? "Parts" : "Corpora"), picker);
}

export function makeControls() {
  const scopes = data.scopes.map(({ scope }) => [scope, scope]);
  const pairs = data.pairChoices.map((choice) => [choice, PAIR_NAMES.get(choice) ?? choice]);
  document.getElementById("controls").append(
    menu("scope", "Entity scope", scopes, null, (scope) => change({ scope })),
    bundlePicker(),
    menu("pairs", "Splits", pairs, null, (choice) => change({ pairs: choice })),
  );
}

export function showControls(state) {
  document.getElementById("scope").selectedIndex = data.scopes.findIndex((row) => row.scope === state.scope);
  document.getElementById("pairs").selectedIndex = data.pairChoices.indexOf(state.pairs);
  for (const box of document.querySelectorAll("#bundles input")) box.checked = state.bundles.includes(box.value);
  const count = state.bundles.length;
  document.getElementById("bundles-summary").textContent = count === 1 ? state.bundles[0] : `${count || "none"} chosen`;
}
