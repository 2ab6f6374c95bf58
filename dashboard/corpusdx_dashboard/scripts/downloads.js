// Files to take away.
import { data } from "./data.js";
import { element } from "./dom.js";
import { shown } from "./formats.js";
import { pickedOf } from "./sheets.js";

// A spreadsheet would run text that starts like a formula, so that gets an apostrophe.
function csvField(value) {
  if (typeof value !== "string") return value ?? "";
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// Figures are not rounded. The byte-order mark tells a spreadsheet that the file is UTF-8.
export function csvOf({ extract }, rows) {
  const names = extract.columns.filter((name) => name !== "convention");
  const lines = [[...names, "convention"]];
  for (const row of rows) lines.push([...names.map((name) => row[name]), data.convention]);
  return new Blob(["\ufeff", ...lines.map((line) => `${line.map(csvField).join(",")}\r\n`)], { type: "text/csv" });
}

// The file's name has every choice that decides its rows, but for the list of corpora.
export function save(blob, sheet, state, suffix) {
  const { panel, extract, rows, cut } = sheet;
  const parts = [
    panel.id,
    ...pickedOf(sheet).map(({ column, value }) => (/^\w/.test(value) && typeof value === "string" ? value : shown(value, column))),
    extract.isScoped ? state.scope : "",
    extract.by === "pair" && state.pairs !== data.defaults.pairs ? `${state.pairs} pairs` : "",
    cut ? `first ${rows.length} of ${rows.length + cut}` : "",
  ];
  const stem = parts.join(" ").toLowerCase().match(/[\p{L}\p{N}]+/gu).join("-");
  const href = URL.createObjectURL(blob);
  element("a", { href, download: `${stem}.${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
