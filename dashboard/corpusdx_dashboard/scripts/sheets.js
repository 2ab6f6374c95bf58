// A panel's rows for a selection, with the notes that must stand beside them. _sheets.py does the same.
import { data, extractOf, rowsOf } from "./data.js";
import { number, shown } from "./formats.js";

export function subjects(by, state) {
  const bundles = data.bundles.filter((row) => state.bundles.includes(row.bundle));
  const corpora = new Set(bundles.flatMap((row) => row.corpora));
  if (by === "pair") {
    const pairs = data.pairs.filter((row) => row.choices.includes(state.pairs));
    return pairs.filter((row) => row.corpora.some((corpus) => corpora.has(corpus))).map((row) => row.pair);
  }
  if (by?.endsWith("corpus")) return data.bundles.map((row) => row.bundle).filter((name) => corpora.has(name));
  return by ? bundles.map((row) => row.bundle) : [];
}

const literal = (value) => (typeof value === "boolean" ? value : `'${String(value).replaceAll("'", "''")}'`);

function sqlOf(extract, fixedValues, chosen) {
  const conditions = Object.entries(fixedValues)
    .filter(([name]) => name !== extract.by)
    .map(([name, value]) => `${name} = ${literal(value)}`);
  if (extract.by && !chosen.length) conditions.push("false");
  else if (extract.by === "pair") {
    const pairs = data.pairs.filter((row) => chosen.includes(row.pair));
    const listed = pairs.map((row) => `(${literal(row.left_bundle)}, ${literal(row.right_bundle)})`);
    conditions.push(`(left_bundle, right_bundle) in (${listed.join(", ")})`);
  } else if (extract.by) conditions.push(`${extract.by} in (${chosen.map(literal).join(", ")})`);
  const where = conditions.length ? `\nwhere ${conditions.join(" and ")}` : "";
  return `select * from (\n${extract.sql}\n)${where}\norder by ${extract.order}`;
}

function addNotes({ panel, extract, columns, rows, choices, notes }, chosen, state) {
  const present = new Set(rows.map((row) => row[extract.by]));
  const absent = chosen.filter((name) => !present.has(name));
  if (extract.by === "pair" && !choices.some(({ column }) => column.field === "pair")) {
    const paired = new Set(data.pairs.filter((row) => chosen.includes(row.pair)).flatMap((row) => row.corpora));
    const unpaired = subjects("corpus", state).filter((corpus) => !paired.has(corpus));
    if (unpaired.length) notes.push(`n/a for ${unpaired.join(", ")}: there is no such pair of splits.`);
  }
  if (panel.absent && absent.length) notes.push(`n/a for ${absent.join(", ")}: ${panel.absent}`);
  else if (!rows.length && !notes.length) notes.push(panel.empty ?? "There are no rows for this selection.");
  for (const [corpus, note] of extract.cutNotes) {
    if (subjects("corpus", state).includes(corpus)) notes.push(note);
  }
  const reasons = new Map();
  for (const { missing, field, title } of columns) {
    if (missing && rows.some((row) => row[field] === null)) reasons.set(missing, [...(reasons.get(missing) ?? []), title]);
  }
  for (const [reason, titles] of reasons) notes.push(`n/a in ${titles.join(", ")}: ${reason}`);
  for (const source of new Set(panel.source ? rows.map((row) => row[panel.source]) : [])) {
    const names = new Set(rows.filter((row) => row[panel.source] === source).map((row) => row.bundle));
    notes.push(`Sources for ${[...names].join(", ")}: ${source}.`);
  }
  if (panel.chart?.marked && rows.some((row) => row[panel.chart.marked])) notes.push(panel.mark);
}

// Each subject's list ends where its first row is missing, so that it is the start of the whole one.
function unbroken(rows, { by }) {
  const ended = new Set();
  return rows.filter((row) => {
    const isKept = !ended.has(row[by]);
    if (row._cut) ended.add(row[by]);
    return isKept;
  });
}

export function sheetOf(panel, state) {
  const extract = extractOf(panel);
  const sheet = { panel, extract, columns: [], rows: [], notes: [], choices: [], filters: [], cut: 0 };
  if (extract.gap) return sheet;

  let chosen = subjects(extract.by, state);
  const fixedValues = { ...(extract.isScoped && { scope: state.scope }), ...panel.where };
  let rows = rowsOf(extract, fixedValues, chosen);
  const keep = (field, value) => {
    fixedValues[field] = value;
    rows = rows.filter((row) => row[field] === value);
    if (field === extract.by) chosen = [value];
  };
  for (const column of panel.choose) {
    const { field } = column;
    const filled = [...new Set(rows.map((row) => row[field]))];
    // A bundle without rows stays on offer, so that a link to it never shows another's.
    const options = field === extract.by ? chosen : filled;
    const value = options.find((option) => option === state.picks.get(field)) ?? filled[0];
    if (value === undefined) break;
    sheet.choices.push({ column, options, value });
    keep(field, value);
  }
  for (const column of panel.narrow) {
    const { field } = column;
    const options = field === extract.by ? chosen : [...new Set(rows.map((row) => row[field]))];
    const value = options.find((option) => String(option) === state.filters.get(`${panel.id}.${field}`)) ?? null;
    sheet.filters.push({ column, options, value });
    if (value !== null) keep(field, value);
  }
  sheet.sql = sqlOf(extract, fixedValues, chosen);
  // "Nothing found" would be untrue of corpora that were not looked at.
  if (extract.by && !state.bundles.length) return { ...sheet, notes: ["No corpus is chosen."] };

  const withheld = panel.columns.filter((column) => extract.withheld.includes(column.field));
  if (withheld.length) sheet.notes.push(`This report leaves out corpus text: ${withheld.map((c) => c.title).join(", ")}.`);
  if (withheld[0] === panel.columns[0]) return sheet;

  sheet.columns = panel.columns.filter((column) => !withheld.includes(column));
  sheet.rows = rows;
  addNotes(sheet, chosen, state);
  sheet.rows = unbroken(rows, extract);
  sheet.cut = rows.reduce((sum, row) => sum + 1 + (row._cut ?? 0), 0) - sheet.rows.length;
  sheet.sum = extract.sums && rows.reduce((sum, row) => sum + row[extract.sums] + (row._cut_sum ?? 0), 0);
  if (sheet.cut) {
    const [here, all] = [sheet.rows.length, sheet.rows.length + sheet.cut].map((count) => number(count, "count"));
    sheet.notes.push(`Only the first ${here} of ${all} rows are here. The SQL gives all.`);
  }
  return sheet;
}

export function pickedOf({ choices, filters }) {
  return [...choices, ...filters.filter(({ value }) => value !== null)];
}

export function titleOf(sheet) {
  const picked = pickedOf(sheet).map(({ column, value }) => shown(value, column));
  return sheet.panel.title + (picked.length ? ` (${picked.join(", ")})` : "");
}

export function stampOf({ extract, rows }, state) {
  const releasesOf = (row) =>
    ["", "old_", "new_"].filter((side) => row[`${side}release`] && row[`${side}terminology`]).map((side) => `${row[`${side}terminology`]} ${row[`${side}release`]}`);
  const releases = new Set(rows.flatMap(releasesOf));
  return [
    extract.isScoped && `Scope: ${state.scope}`,
    `Convention: ${data.convention}`,
    releases.size && `Release: ${[...releases].join(", ")}`,
    `corpusdx ${data.version}`,
  ]
    .filter(Boolean)
    .join(". ");
}
