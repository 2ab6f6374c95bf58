// A sheet as a chart, from the specifications that the command line draws too.
import { colourOf, data } from "./data.js";
import { element, scrolling } from "./dom.js";
import { shown } from "./formats.js";
import { addressBehind } from "./state.js";

const compiled = new Map();
const lastDrawn = new Map();
const NOT_IN_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;
const LEAST_SCALE = 0.8;
// Log level 1 reports errors, but not that a chart has no rows yet.
const PLAIN = { actions: false, tooltip: false, defaultStyle: false, logLevel: 1 };

// Which of the layouts suits this many pixels. One that is a little too wide is scaled down.
export function layoutFor(pixels) {
  return Math.max(0, data.widths.findLastIndex((width) => width * 0.9 <= pixels));
}

// Vega takes a name that every object has, such as "constructor", for its own. It does not draw the space.
const labelOf = (text) => text.replace(NOT_IN_XML, " ") + (text in {} ? " " : "");

function marksOf({ columns, rows }) {
  return rows.map((row, position) => {
    const mark = { ...row, position, colour: colourOf(row) };
    for (const column of columns) mark[`text_${column.field}`] = labelOf(shown(row[column.field], column));
    mark.tip = columns.map((column) => `${column.title}: ${mark[`text_${column.field}`]}`).join("\n");
    return mark;
  });
}

// The library offers its compiler only through vegaEmbed, so that is given the chart without its rows.
async function compile(sheet, layout, title) {
  const params = ["names", "colours"].map((name) => ({ name, value: [] }));
  const spec = { ...data.charts[sheet.panel.id][layout], config: data.config, params, title };
  return (await vegaEmbed(element("div"), spec, { ...PLAIN, mode: "vega-lite", renderer: "none" })).vgSpec;
}

async function viewOf(spec, sheet, container, renderer) {
  const marks = marksOf(sheet);
  const legend = new Map(marks.map((mark) => [mark.text_bundle ?? "", mark.colour]));
  const values = { names: [...legend.keys()], colours: [...legend.values()] };
  const filled = {
    ...spec,
    data: spec.data.map((set) => (set.name === "rows" ? { ...set, values: marks } : set)),
    signals: spec.signals.map((signal) => (signal.name in values ? { ...signal, value: values[signal.name] } : signal)),
  };
  return (await vegaEmbed(container, filled, { ...PLAIN, mode: "vega", renderer })).view;
}

// The SQL names a sheet's rows, so a chart is drawn again only when that changes.
export function chartOf(sheet, layout, description) {
  const key = `${sheet.panel.id} ${layout}`;
  if (lastDrawn.get(key)?.sql !== sheet.sql) lastDrawn.set(key, { sql: sheet.sql, chart: drawChart(key, sheet, layout, description) });
  return lastDrawn.get(key).chart;
}

async function drawChart(key, sheet, layout, description) {
  if (!compiled.has(key)) compiled.set(key, compile(sheet, layout));
  const container = element("div");
  const view = await viewOf(await compiled.get(key), sheet, container, "svg");
  const linked = sheet.columns.find((column) => column.behind);
  const behind = (item) => linked && item?.tooltip && addressBehind(sheet.rows[item.datum.position], linked);
  view.addEventListener("click", (_, item) => behind(item) && (location.hash = behind(item)));
  view.addEventListener("pointermove", (_, item) => container.classList.toggle("linked", Boolean(behind(item))));
  const drawing = container.querySelector("svg");
  drawing.style.cssText = `--least-width: ${drawing.getAttribute("width") * LEAST_SCALE}px`;
  drawing.setAttribute("aria-hidden", "true");
  container.removeAttribute("aria-roledescription");
  container.setAttribute("role", "img");
  container.setAttribute("aria-label", `${description} Its figures are under “Table”.`);
  return scrolling(`Chart: ${sheet.panel.title}`, container, "chart");
}

// The chart at the width of a journal's page, with `footer` under it.
export async function pictureOf(sheet, footer, format) {
  const lines = footer.flatMap((note) => note.replace(NOT_IN_XML, " ").match(/\S.{0,119}(?=\s|$)|\S+/g));
  const view = await viewOf(await compile(sheet, 1, lines), sheet, element("div"), "none");
  if (format === "svg") return new Blob([await view.toSVG()], { type: "image/svg+xml" });
  const canvas = await view.toCanvas(300 / 96);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}
