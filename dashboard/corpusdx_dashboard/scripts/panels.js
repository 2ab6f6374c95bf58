// A panel: its heading, chart or table, notes, and what explains it.
import { chartOf, pictureOf } from "./charts.js";
import { csvOf, save } from "./downloads.js";
import { drawer, element, menu, scrolling } from "./dom.js";
import { shown } from "./formats.js";
import { sheetOf, stampOf, titleOf } from "./sheets.js";
import { change } from "./state.js";
import { sortedRows, tableOf } from "./tables.js";

function definitionsOf({ columns }) {
  const defined = columns.filter((column) => column.definition);
  return element("dl", {}, defined.flatMap((column) => [element("dt", {}, column.title), element("dd", {}, column.definition)]));
}

function queryOf({ sql, panel }) {
  const hint = ["Save this as rows.sql, then run ", element("code", {}, "corpusdx query rows.sql"), "."];
  return [scrolling(`SQL: ${panel.title}`, element("pre", {}, sql)), element("p", { class: "note" }, hint)];
}

export function gapOf({ reason, command }) {
  return element("p", { class: "gap" }, `n/a: ${reason} Run: `, element("code", {}, command));
}

function toolsOf(sheet, state) {
  const { panel, rows } = sheet;
  const drawers = [
    panel.chart && rows.length && drawer(`${panel.id}-table`, "Table", () => tableOf(sheet, state)),
    rows.length && sheet.columns.some((c) => c.definition) && drawer(`${panel.id}-definitions`, "Definitions", () => definitionsOf(sheet)),
    drawer(`${panel.id}-sql`, "SQL", () => queryOf(sheet)),
  ].filter(Boolean);
  const footer = [...sheet.notes, `${titleOf(sheet)}. ${stampOf(sheet, state)}`];
  const downloads = (rows.length ? ["csv", ...(panel.chart ? ["svg", "png"] : [])] : []).map((format) => {
    const click = async () => save(format === "csv" ? csvOf(sheet, sortedRows(sheet, state)) : await pictureOf(sheet, footer, format), sheet, state, format);
    const name = format.toUpperCase();
    return element("button", { id: `${panel.id}-${format}`, class: "download", "aria-label": `Download ${name}`, click }, name);
  });
  return [element("div", { class: "tools" }, drawers.map((d) => d.button), downloads), ...drawers.map((d) => d.body)];
}

export async function panelOf(panel, state, layout) {
  const sheet = sheetOf(panel, state);
  const section = element(
    "section",
    { id: panel.id, class: "panel" },
    element("h3", { id: `${panel.id}-title`, tabindex: -1 }, panel.title),
    element("p", { class: "about" }, panel.about),
  );
  if (sheet.extract.gap) {
    section.append(gapOf(sheet.extract.gap));
    return section;
  }
  const menus = sheet.choices.map(({ column, options, value }) => {
    const labelled = options.map((option) => [option, shown(option, column)]);
    const choose = (option) => change({ [`pick.${column.field}`]: option });
    return menu(`${panel.id}-pick-${column.field}`, column.title, labelled, value, choose);
  });
  for (const { column, options, value } of sheet.filters.filter((one) => one.options.length > 1 || one.value !== null)) {
    const labelled = [[null, "All"], ...options.map((option) => [option, shown(option, column)])];
    const choose = (option) => change({ [`only.${panel.id}.${column.field}`]: option });
    menus.push(menu(`${panel.id}-pick-${column.field}`, column.title, labelled, value, choose));
  }
  if (menus.length) section.append(element("div", { class: "choices" }, menus));
  if (sheet.rows.length) {
    section.append(panel.chart ? await chartOf(sheet, layout, `${titleOf(sheet)}.`) : tableOf(sheet, state));
  }
  section.append(...sheet.notes.map((note) => element("p", { class: sheet.rows.length ? "note" : "note alone" }, note)));
  if (sheet.rows.length) section.append(element("p", { class: "stamp" }, `${stampOf(sheet, state)}.`));
  section.append(...toolsOf(sheet, state));
  return section;
}
