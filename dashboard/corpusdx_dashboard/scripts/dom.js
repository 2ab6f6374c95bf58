// The only way in which elements are made. Text goes in as text, never as markup.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (name === "style") made.style.cssText = value ?? "";
    else if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat()) if (child || child === 0) made.append(child);
  return made;
}

export function swatch(colour) {
  return element("span", { class: "swatch", style: `background: ${colour}` });
}

// `options` are pairs of a value and its label.
export function menu(id, label, options, chosen, choose) {
  const items = options.map(([value, text]) => element("option", { selected: value === chosen }, text));
  const change = (event) => choose(options[event.target.selectedIndex][0]);
  return element("span", { class: "menu" }, element("label", { for: id }, label), element("select", { id, change }, items));
}

// Keyboard users can only scroll what can take the focus.
export function scrolling(label, child, kind = "") {
  return element("div", { class: `scroll ${kind}`, tabindex: 0, role: "group", "aria-label": label }, child);
}

// Drawers stay open when the page is drawn again.
const openDrawers = new Set();

// A button, and what it shows and hides. That is made when it is opened, or at once if it `isPrinted` anyway.
export function drawer(id, label, fill, isPrinted = false) {
  const body = element("div", { id, class: "drawer" });
  const button = element("button", { id: `${id}-button`, class: "opener", "aria-controls": id }, label);
  const show = () => {
    const isOpen = openDrawers.has(id);
    button.setAttribute("aria-expanded", isOpen);
    body.classList.toggle("shut", !isOpen);
    body.replaceChildren(...(isOpen || isPrinted ? [fill()].flat() : []));
  };
  button.addEventListener("click", () => {
    if (!openDrawers.delete(id)) openDrawers.add(id);
    show();
  });
  show();
  return { button, body };
}
