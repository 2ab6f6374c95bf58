// The exported data, unpacked when it is first needed.

// Large data is a string: the JSON, compressed and in Base64.
async function inflated(given) {
  if (typeof given !== "string") return given;
  const packed = atob(given);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < packed.length; at++) bytes[at] = packed.charCodeAt(at);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

export const data = await inflated(JSON.parse(document.getElementById("data").textContent));

export const panels = new Map(
  data.views.flatMap((view) => view.panels.map((panel) => [panel.id, { ...panel, view: view.id }])),
);

const colours = new Map(data.bundles.map((row) => [row.bundle, row.colour]));

export function colourOf(row) {
  return colours.get(row.bundle ?? row.right_bundle ?? row.corpus) ?? data.mixedColour;
}

export function extractOf(panel) {
  return (panel.is_own ? data.own : data.extracts)[panel.extract];
}

// The rows that have the values in `fixedValues` and belong to one of `chosen`. Only those are unpacked.
export function rowsOf(extract, fixedValues, chosen) {
  const columns = Object.entries(extract.values).map(([name, values]) => {
    const isText = extract.texts.includes(name);
    return [name, (at) => (isText && values[at] !== null ? data.strings[values[at]] : values[at])];
  });
  const read = new Map(columns);
  const [conditions, wanted] = [Object.entries(fixedValues), new Set(chosen)];
  const rows = [];
  for (let at = 0, size = Object.values(extract.values)[0]?.length ?? 0; at < size; at++) {
    if (extract.by && !wanted.has(read.get(extract.by)(at))) continue;
    if (!conditions.every(([name, value]) => read.get(name)(at) === value)) continue;
    const row = {};
    for (const [name, valueAt] of columns) row[name] = valueAt(at);
    rows.push(row);
  }
  return rows;
}

// What the page holds of a document, or undefined.
export function documentOf(key) {
  const held = data.documents[key];
  if (!held) return undefined;
  const annotations = [];
  for (let at = 0; at < held.annotations.length; at += 4) {
    const [start, length, label, link] = held.annotations.slice(at, at + 4);
    annotations.push({ start, end: start + length, label: data.strings[label], link: data.strings[link] });
  }
  return { ...held, annotations };
}
