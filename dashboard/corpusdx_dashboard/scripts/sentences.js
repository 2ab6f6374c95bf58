// What stands out about each corpus, worst first.
import { colourOf, data } from "./data.js";
import { element, swatch } from "./dom.js";
import { subjects } from "./sheets.js";
import { addressOf } from "./state.js";

const SEVERITIES = ["error", "warning", "info"];
const SHOWN_AT_FIRST = 5;

function itemOf({ severity, text, panel, picks, corpus, bundle }, state) {
  const needed = bundle ?? corpus;
  const changes = state.bundles.includes(needed) ? {} : { bundle: [...state.bundles, needed] };
  if (picks.pair) changes.pairs = null;
  const link = element("a", { href: addressOf(panel, { bundle: corpus, corpus, ...picks }, changes) }, text);
  return element("li", {}, severity !== "info" && [element("span", { class: `badge ${severity}` }, severity), " "], link);
}

function summaryOf(corpus, sentences, state) {
  const items = sentences.map((sentence) => itemOf(sentence, state));
  const [first, rest] = [items.slice(0, SHOWN_AT_FIRST), items.slice(SHOWN_AT_FIRST)];
  return element(
    "div",
    { class: "corpus", "data-corpus": corpus },
    element("h4", {}, swatch(colourOf({ corpus })), corpus),
    first.length ? element("ul", {}, first) : element("p", { class: "note" }, "Nothing stands out in this scope."),
    rest.length > 0 && element("details", {}, element("summary", {}, `${rest.length} more`), element("ul", {}, rest)),
  );
}

export function sentencesOf(state) {
  const inScope = data.sentences.filter((sentence) => [null, state.scope].includes(sentence.scope));
  const worst = ([, sentences]) => SEVERITIES.indexOf(sentences[0]?.severity ?? "info");
  const corpora = subjects("corpus", state).map((corpus) => [corpus, inScope.filter((s) => s.corpus === corpus)]);
  corpora.sort((a, b) => worst(a) - worst(b));
  return element(
    "section",
    { id: "sentences", class: "panel" },
    element("h3", {}, "What stands out"),
    element("p", { class: "about" }, "Worst first. Each sentence leads to the rows behind it. Mentions are matched without letter case and ASCII punctuation."),
    data.unbuilt.length > 0 && element("p", { class: "gap" }, `Not built, so not checked: ${data.unbuilt.join(", ")}. Run: `, element("code", {}, data.buildCommand)),
    element("div", { class: "corpora" }, corpora.map((entry) => summaryOf(...entry, state))),
  );
}
