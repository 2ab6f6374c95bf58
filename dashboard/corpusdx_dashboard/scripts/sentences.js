// What stands out about each corpus, worst first.
import { colourOf, data, panels } from "./data.js";
import { drawer, element, swatch } from "./dom.js";
import { subjects } from "./sheets.js";
import { addressOf } from "./state.js";

// So many sentences of each corpus fill the first screen.
const shownAtFirst = (corpora) => (corpora === 1 ? 14 : corpora <= 3 ? 6 : corpora <= 6 ? 3 : 2);

function itemOf(sentence, state) {
  const { severity, text, panel, picks, corpus, count } = sentence;
  const needed = picks.bundle ?? corpus;
  const changes = state.bundles.includes(needed) ? {} : { bundle: [...state.bundles, needed] };
  if (picks.pair) changes.pairs = null;
  // The view's other panels follow the sentence too.
  for (const [field, value] of Object.entries(picks)) {
    if (!panels.get(panel).narrow.some((column) => column.field === field)) changes[`pick.${field}`] = value;
  }
  const href = addressOf(panel, { bundle: corpus, corpus, ...picks }, changes);
  const link = element("a", { id: `sentence-${data.sentences.indexOf(sentence)}`, href, "data-count": count ?? undefined }, text);
  return element("li", {}, severity !== "info" && [element("span", { class: `badge ${severity}` }, severity), " "], link);
}

function summaryOf(corpus, sentences, state, shown) {
  const listOf = (some) => element("ul", {}, some.map((sentence) => itemOf(sentence, state)));
  const first = sentences.filter(({ kind }, at) => at < shown || kind === "systems");
  const rest = sentences.filter((sentence) => !first.includes(sentence));
  const more = rest.length > 0 && drawer(`more-${data.corpora.indexOf(corpus)}`, `${rest.length} more`, () => listOf(rest), true);
  return element(
    "div",
    { class: "corpus", "data-corpus": corpus },
    data.corpora.length > 1 && element("h3", {}, swatch(colourOf({ corpus })), corpus),
    first.length ? listOf(first) : element("p", { class: "note" }, "Nothing stands out in this scope."),
    more && [more.button, more.body],
  );
}

// The sentences come worst first, so a corpus ranks by the place of its first.
export function sentencesOf(state) {
  const inScope = data.sentences.filter((sentence) => [null, state.scope].includes(sentence.scope));
  const corpora = subjects("corpus", state).map((corpus) => [corpus, inScope.filter((s) => s.corpus === corpus)]);
  const rank = ([, [first]]) => (first ? inScope.indexOf(first) : inScope.length);
  corpora.sort((a, b) => rank(a) - rank(b));
  return element(
    "section",
    { id: "sentences" },
    data.unbuilt.length > 0 && element("p", { class: "gap" }, `Not built, so not checked: ${data.unbuilt.join(", ")}. Run: `, element("code", {}, "corpusdx build")),
    element("div", { class: "corpora" }, corpora.map((entry) => summaryOf(...entry, state, shownAtFirst(corpora.length)))),
  );
}
