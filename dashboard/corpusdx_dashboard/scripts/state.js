// What the reader has chosen. It lives in the address, so that every view can be linked.
import { data, panels } from "./data.js";

const parameters = () => new URLSearchParams(location.hash.slice(1));

function prefixed(given, prefix) {
  return new Map([...given].filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]));
}

// `unknown` lists what the address asks for and this report lacks.
export function readState() {
  const given = parameters();
  const unknown = [];
  const known = (key, choices) =>
    given.getAll(key).filter((value) => {
      if (value && !choices.includes(value)) unknown.push(`${key} “${value}”`);
      return choices.includes(value);
    });
  const bundles = known("bundle", data.bundles.map((row) => row.bundle));
  return {
    view: known("view", [...data.views.map((view) => view.id), "all"])[0] ?? data.views[0].id,
    scope: known("scope", data.scopes.map((row) => row.scope))[0] ?? data.defaults.scope,
    pairs: known("pairs", data.pairChoices)[0] ?? data.defaults.pairs,
    bundles: given.has("bundle") ? bundles : data.defaults.bundles,
    panel: known("panel", [...panels.keys()])[0],
    picks: prefixed(given, "pick."),
    filters: prefixed(given, "only."),
    sorts: prefixed(given, "sort."),
    unknown,
  };
}

// The address of the present state with `changes`, each a value, a list of them, or null for none.
export function address(changes) {
  const next = parameters();
  for (const [key, value] of Object.entries({ panel: null, ...changes })) {
    next.delete(key);
    for (const item of [value ?? []].flat()) next.append(key, item);
  }
  next.sort();
  return `#${next}`;
}

export function change(changes) {
  location.hash = address(changes);
}

// The address of a panel, with those of its choices that `values` can make. Its other filters are lifted.
export function addressOf(id, values, changes = {}) {
  const panel = panels.get(id);
  const picks = panel.choose.filter(({ field }) => field in values).map(({ field }) => [`pick.${field}`, values[field]]);
  const filters = panel.narrow.map(({ field }) => [`only.${id}.${field}`, values[field] ?? null]);
  return address({ view: panel.view, panel: id, ...Object.fromEntries([...picks, ...filters]), ...changes });
}

// The address of the rows behind a cell, if it has any.
export function addressBehind(row, column) {
  return column.behind && row[column.field] ? addressOf(column.behind, { ...row, ...column.picks }) : undefined;
}
