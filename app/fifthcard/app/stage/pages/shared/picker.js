import { badge, suitOf } from "./cards.js";
import { element } from "./dom.js";

const ONE_LINE = 13;

function makeTabStop(node, stop) {
  for (const button of node.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
}

/** The arrow keys move between the buttons of whatever listens with this. */
export function moveFocus(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -ONE_LINE, ArrowDown: ONE_LINE }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  let place = buttons.indexOf(event.target) + step;
  while (buttons[place]?.disabled) place += step;
  buttons[place]?.focus();
}

/** The whole deck as buttons, a suit to a line, so that any card is one tap. It is one stop for Tab. */
export function picker(deck, taken, choose) {
  const lines = new Map();
  const lineOf = (card) => deck.length > ONE_LINE && suitOf(card);
  for (const card of deck) lines.set(lineOf(card), [...(lines.get(lineOf(card)) ?? []), card]);
  const button = (card) => element("button", { type: "button", "data-card": card, disabled: taken.includes(card), onclick: (event) => choose(card, event) }, badge(card));
  const node = element("div", { class: "picker", onkeydown: moveFocus, onfocusin: ({ target }) => makeTabStop(node, target) }, ...[...lines.values()].map((cards) => element("div", {}, ...cards.map(button))));
  makeTabStop(node, node.querySelector("button:enabled"));
  return node;
}
