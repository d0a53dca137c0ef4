import { badge, suitOf } from "./cards.js";
import { element } from "./dom.js";

/** The whole deck as buttons, a suit to a line, so that any card is one tap. */
export function picker(deck, taken, choose) {
  const lines = new Map();
  for (const card of deck) lines.set(suitOf(card), [...(lines.get(suitOf(card)) ?? []), card]);
  const button = (card) => element("button", { type: "button", "data-card": card, disabled: taken.includes(card), onclick: () => choose(card) }, badge(card));
  return element("div", { class: "picker" }, ...[...lines.values()].map((cards) => element("div", {}, ...cards.map(button))));
}
