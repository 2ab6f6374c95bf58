// Where the reader was in each entry of the browser's history. The page draws late, so the browser cannot know.

const places = new Map();
let entry;

// Notes the place that is being left. Returns the place to go back to, if this entry was seen before.
export function swapPlaces(focused) {
  history.scrollRestoration = "manual";
  const left = entry;
  places.set(left, { top: scrollY, focused });
  entry = history.state?.entry ?? Math.random();
  history.replaceState({ entry }, "");
  return entry === left ? undefined : places.get(entry);
}
