export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  // Strings become text nodes, so nothing that a user wrote can become markup.
  node.append(...children.filter((child) => child != null && child !== false));
  return node;
}

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const drawn = new WeakMap();

/** Rebuilds a node only when its data changes, so that focus and animations survive each new state. */
export function redraw(node, data, build) {
  const key = JSON.stringify(data ?? null);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  node.replaceChildren(...[build(data)].flat().filter(Boolean));
}
