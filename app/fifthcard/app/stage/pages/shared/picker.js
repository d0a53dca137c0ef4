import { badge, suitOf } from "./cards.js";
import { element } from "./dom.js";

const ONE_LINE = 13;

/** The whole deck as buttons, a suit to a line, so that any card is one tap. */
export function picker(deck, taken, choose) {
  const lines = new Map();
  const lineOf = (card) => deck.length > ONE_LINE && suitOf(card);
  for (const card of deck) lines.set(lineOf(card), [...(lines.get(lineOf(card)) ?? []), card]);
  const button = (card) => element("button", { type: "button", "data-card": card, disabled: taken.includes(card), onclick: (event) => choose(card, event) }, badge(card));
  return element("div", { class: "picker" }, ...[...lines.values()].map((cards) => element("div", {}, ...cards.map(button))));
}
