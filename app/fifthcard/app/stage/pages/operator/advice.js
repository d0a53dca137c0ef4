// How five cards should be laid: for an assistant who is stuck, or after a wrong reveal.
import { captioned } from "../shared/cards.js";
import { element } from "../shared/dom.js";

const COINS = { H: "heads", T: "tails" };

export function wayToLay({ row, hidden, coin, message }) {
  const cards = [...row.map((card, place) => captioned(card, place ? null : "first")), captioned(hidden, "hide")];
  return element(
    "div",
    { class: "way" },
    coin && element("p", {}, element("b", {}, `If the coin fell ${COINS[coin]}:`)),
    element("div", { class: "cards" }, ...cards),
    message && element("p", {}, message),
  );
}

export function drawRepair(repair, rules) {
  if (!repair) return [];
  const { problem, ways, fits_another_rule: fitsAnother } = repair;
  const otherRule = fitsAnother && element("p", {}, "It was probably a slip. But some people learn another rule, by which this row is right. If it happens again, check your assistant's rule in the set-up.");
  return [element("h2", {}, `How to lay these by ${rules.name}`), problem && element("p", {}, problem), ...ways.map(wayToLay), otherRule];
}
