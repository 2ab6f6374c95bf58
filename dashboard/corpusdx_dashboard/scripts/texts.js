// The text behind a row: a document with its annotations, or two with what they share.
import { documentOf } from "./data.js";
import { element } from "./dom.js";
import { number } from "./formats.js";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const WORD = new RegExp(`[${UNSPACED}]\\p{M}*|(?:(?![${UNSPACED}])[\\p{L}\\p{N}]\\p{M}*)+`, "gu");
const GRAM = 5;

// The held stretch that suits `offset` best, with a note if it is not the whole document.
function pieceOf(key, offset = 0) {
  const held = documentOf(key);
  const query = element("code", {}, `corpusdx query "select text from document_texts where document_key = ${key}"`);
  const [start, text] = held?.pieces.findLast(([from]) => from <= Math.max(offset - 200, 0)) ?? [];
  const letters = Array.from(text ?? "");
  if (text === undefined || Math.min(offset, held.length) > start + letters.length) {
    return { note: element("p", { class: "gap" }, "This text is left out to keep the report small. Run: ", query) };
  }
  const [first, last, all] = [start + 1, start + letters.length, held.length].map((count) => number(count, "count"));
  const note = letters.length < held.length && element("p", { class: "note" }, `Characters ${first} to ${last} of ${all}. For all, run: `, query);
  return { start, text, letters, annotations: held.annotations, note };
}

function textBox(label, children) {
  const box = element("div", { class: "document", tabindex: 0, role: "group", "aria-label": label });
  for (const child of children) box.append(child);
  return box;
}

// The text is cut at every edge of an annotation or a spot, since those may nest or overlap.
function annotated({ start, letters, annotations }, spots) {
  const end = start + letters.length;
  const inside = (edge) => Math.min(Math.max(edge, start), end);
  const edges = [...new Set([start, end, ...[...annotations, ...spots].flatMap((span) => [inside(span.start), inside(span.end)])])];
  edges.sort((a, b) => a - b);
  return edges.slice(1).flatMap((to, at) => {
    const from = edges[at];
    const covers = (span) => span.start <= from && span.end >= to;
    const over = annotations.filter(covers);
    let part = letters.slice(from - start, to - start).join("");
    const title = over.map(({ label, link }) => `${label} ${link}`.trim()).join("\n");
    if (over.length) part = element("span", { class: "annotated", title }, part);
    for (const spot of spots.filter(covers)) part = element(spot.tag, {}, part);
    const labels = new Set(over.filter((span) => inside(span.end) === to).map((span) => span.label));
    return [part, ...[...labels].map((label) => element("small", {}, label))];
  });
}

function withAnnotations(row) {
  const spots = [
    { start: row.span_start, end: row.span_end, tag: "mark" },
    { start: row.predicted_start, end: row.predicted_end, tag: "ins" },
  ].filter((spot) => Number.isInteger(spot.start));
  const piece = pieceOf(row.document_key, Math.max(spots[0]?.start ?? 0, 0));
  const key = "Annotations are underlined, and followed by their label. This row's place is highlighted";
  return [
    element("p", { class: "note" }, key, "predicted_start" in row ? ", and the system's prediction is framed." : "."),
    piece.letters && textBox("The text", annotated(piece, spots)),
    piece.note,
  ];
}

const wordsOf = (text) =>
  [...text.matchAll(WORD)].map((found) => ({
    word: found[0].normalize("NFC").toLowerCase(),
    start: found.index,
    end: found.index + found[0].length,
  }));

const gramsOf = (words, size) =>
  words.slice(size - 1).map((_, at) => words.slice(at, at + size).map(({ word }) => word).join(" "));

// `text`, with a mark on every run of words that `other` has too.
function withShared(text, other) {
  const [words, others] = [wordsOf(text), wordsOf(other)];
  const size = Math.max(Math.min(GRAM, words.length, others.length), 1);
  const known = new Set(gramsOf(others, size));
  const runs = [];
  gramsOf(words, size).forEach((gram, at) => {
    if (!known.has(gram)) return;
    if (at <= runs.at(-1)?.last) runs.at(-1).last = at + size - 1;
    else runs.push({ first: at, last: at + size - 1 });
  });
  let done = 0;
  const parts = runs.flatMap(({ first, last }) => {
    const before = text.slice(done, words[first].start);
    done = words[last].end;
    return [before, element("mark", {}, text.slice(words[first].start, done))];
  });
  return [...parts, text.slice(done)];
}

function sideBySide(row) {
  const pieces = [row.document_key, row.left_document_key].map((key) => pieceOf(key));
  const names = [`${row.document_id} of ${row.right_bundle}`, `${row.left_document_id} of ${row.left_bundle}`];
  const sides = pieces.map(({ text, note }, at) =>
    element("div", {}, element("h3", {}, names[at]), text !== undefined && textBox(names[at], withShared(text, pieces[1 - at].text ?? "")), note),
  );
  const key = `Highlighted: runs of ${GRAM} or more words that both texts have, letter case and punctuation aside.`;
  return [element("p", { class: "note" }, key), element("div", { class: "sides" }, sides)];
}

export function closeText() {
  document.querySelector("dialog")?.close();
}

// `facts` says in a line what the row is about.
export function openText(row, kind, facts) {
  const title = kind === "pair" ? `Document ${row.document_id} and its match` : `Document ${row.document_id}`;
  const dialog = element(
    "dialog",
    { "aria-labelledby": "text-title", close: () => dialog.remove(), click: (event) => event.target === dialog && dialog.close() },
    element(
      "div",
      {},
      element("div", { class: "tools" }, element("h2", { id: "text-title" }, title), element("button", { id: "text-close", click: closeText }, "Close")),
      element("p", { class: "about" }, facts),
      kind === "pair" ? sideBySide(row) : withAnnotations(row),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  for (const box of dialog.querySelectorAll(".document")) {
    box.scrollTop = (box.querySelector("mark, ins")?.offsetTop ?? 0) - box.clientHeight / 2;
  }
}
