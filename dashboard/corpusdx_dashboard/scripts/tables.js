// A sheet as a sortable table.
import { colourOf } from "./data.js";
import { element, scrolling, swatch } from "./dom.js";
import { isNumber, number, shown } from "./formats.js";
import { addressBehind, change } from "./state.js";
import { openText } from "./texts.js";

const collator = new Intl.Collator("en", { numeric: true });
const SUBJECTS = ["bundle", "pair", "corpus"];
const [FOLDED_ROWS, FOLDED_ITEMS] = [15, 3];
// A link shows its list whole, up to so many rows. More would be slow to draw.
const LINKED_ROWS = 200;
// The panels whose long tables are shown whole.
const unfolded = new Set();

// Each line is a list of cells, and a cell is the row and column that it comes from.
function gridOf({ panel, columns, rows }) {
  if (!panel.pivot) {
    const heads = columns.map((column) => ({ ...column, key: column.field }));
    return { heads, lines: rows.map((row) => columns.map((column) => ({ row, column }))) };
  }
  const [down, value] = [columns[0], columns.at(-1)];
  const across = [...new Map(rows.map((row) => [row[panel.pivot], colourOf(row)]))];
  const groups = new Map();
  for (const row of rows) groups.set(row[down.field], [...(groups.get(row[down.field]) ?? []), row]);
  const cell = (group, name) => ({
    row: group.find((row) => row[panel.pivot] === name) ?? { [value.field]: null },
    column: value,
  });
  return {
    heads: [{ ...down, key: down.field }, ...across.map(([name, colour]) => ({ ...value, key: `of ${name}`, title: name, colour }))],
    lines: [...groups.values()].map((group) => [{ row: group[0], column: down }, ...across.map(([name]) => cell(group, name))]),
  };
}

// n/a comes last in either direction.
function sortLines(lines, at, sign) {
  const valueOf = (line) => line[at].row[line[at].column.field];
  lines.sort((first, second) => {
    const [a, b] = [valueOf(first), valueOf(second)];
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a !== "string" ? a - b : collator.compare(a, b));
  });
}

// The marts put an annotation between these brackets in its context.
function marked(text) {
  const parts = /^(.*?)⟦(.*)⟧(.*)$/s.exec(text);
  return parts ? [parts[1], element("mark", {}, parts[2]), parts[3]] : text;
}

// A long list shows its first items, and how many follow.
function listed(text) {
  const items = text.split("; ");
  if (items.length <= FOLDED_ITEMS + 1) return text;
  const rest = element("details", {}, element("summary", { "data-more": "and the rest" }), `; ${items.slice(FOLDED_ITEMS).join("; ")}`);
  return [items.slice(0, FOLDED_ITEMS).join("; "), rest];
}

function openerOf(row, column, { columns }) {
  const told = columns.filter((other) => other !== column && other.format !== "context" && row[other.field] !== null);
  const facts = told.map((other) => `${other.title}: ${shown(row[other.field], other)}`).join(" · ");
  const click = () => openText(row, column.opens, facts);
  return element("button", { class: "open-text", "aria-haspopup": "dialog", click }, row[column.field]);
}

function cellOf({ row, column }, isFirst, sheet) {
  const { panel } = sheet;
  const value = row[column.field];
  let content = shown(value, column);
  if (column.format === "context") content = marked(content);
  if (column.format === "list") content = listed(content);
  if (column.opens && row.document_key) content = openerOf(row, column, sheet);
  const href = addressBehind(row, column);
  if (href) content = element("a", { href, "data-count": column.format === "count" && value }, content);
  const isMissing = value === null && column.blank === undefined;
  const isShaded = panel.pivot && column.format === "percent" && value;
  const attributes = {
    class: [isNumber(column) ? "figure" : column.format, isMissing && "missing", isShaded && "shaded"].filter(Boolean).join(" "),
    title: isMissing ? column.missing : undefined,
    style: isShaded ? `--share: ${value}` : undefined,
    scope: isFirst && "row",
  };
  return element(isFirst ? "th" : "td", attributes, SUBJECTS.includes(column.field) && swatch(colourOf(row)), content);
}

function headOf(head, at, panel, sort) {
  const direction = { [`+${head.key}`]: "ascending", [`-${head.key}`]: "descending" }[sort];
  const isDescendingNext = direction ? direction === "ascending" : isNumber(head);
  const click = () => change({ [`sort.${panel.id}`]: (isDescendingNext ? "-" : "+") + head.key });
  // Browsers do not repeat a button on each printed page, so the title is there as plain text too.
  return element(
    "th",
    { scope: "col", "data-title": head.title, class: isNumber(head) && "figure", "aria-sort": direction },
    element("button", { id: `${panel.id}-sort-${at}`, title: head.definition, click }, head.colour && swatch(head.colour), head.title),
  );
}

function sortedGrid(sheet, state) {
  const { heads, lines } = gridOf(sheet);
  const sort = state.sorts.get(sheet.panel.id) ?? "";
  const sortedAt = heads.findIndex((head) => head.key === sort.slice(1));
  if (sortedAt >= 0) sortLines(lines, sortedAt, sort[0] === "-" ? -1 : 1);
  return { heads, lines, sort };
}

// The sheet's rows in the order of its table.
export function sortedRows(sheet, state) {
  const own = new Set(sheet.rows);
  return [...new Set(sortedGrid(sheet, state).lines.flat().map(({ row }) => row))].filter((row) => own.has(row));
}

// How long the whole list is, what it adds up to, and how much of it is on show.
function tallyOf({ rows, cut, sum, extract }, onShow) {
  const all = rows.length + cut;
  const count = `${number(all, "count")} ${all === 1 ? "row" : "rows"}`;
  const summed = sum ? `, with ${number(sum, "count")} ${sum === 1 ? extract.sums.slice(0, -1) : extract.sums} in all` : "";
  return `${onShow < all ? `The first ${number(onShow, "count")} of ` : ""}${count}${summed}.`;
}

export function tableOf(sheet, state) {
  const { panel } = sheet;
  const { heads, lines, sort } = sortedGrid(sheet, state);
  const isList = !panel.pivot && (panel.choose.length > 0 || panel.narrow.length > 0 || lines.length > 4 * FOLDED_ROWS);
  const canFold = isList && lines.length > FOLDED_ROWS + 5;
  if (state.panel === panel.id) unfolded[lines.length <= LINKED_ROWS ? "add" : "delete"](panel.id);
  const [body, tally] = [element("tbody"), element("span", { class: "tally" })];
  const button = element("button", { id: `${panel.id}-fold`, class: "opener" });
  const fill = () => {
    const isWhole = !canFold || unfolded.has(panel.id);
    const some = isWhole ? lines : lines.slice(0, FOLDED_ROWS);
    body.replaceChildren(...some.map((line) => element("tr", {}, line.map((cell, at) => cellOf(cell, !at, sheet)))));
    tally.textContent = tallyOf(sheet, some.length);
    button.textContent = isWhole ? "Show fewer" : `Show ${number(lines.length, "count")} rows`;
    button.setAttribute("aria-expanded", isWhole);
  };
  button.addEventListener("click", () => {
    if (!unfolded.delete(panel.id)) unfolded.add(panel.id);
    fill();
  });
  fill();
  const head = element("thead", {}, element("tr", {}, heads.map((one, at) => headOf(one, at, panel, sort))));
  const table = element("table", { "aria-labelledby": `${panel.id}-title` }, head, body);
  return element("div", {}, isList && element("p", { class: "fold" }, tally, canFold && button), scrolling(`Table: ${panel.title}`, table));
}
