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

export function drawRepair(repair, rules, send) {
  if (!repair) return [];
  const { problem, ways, presets } = repair;
  const use = (value) => element("button", { onclick: () => send("set", { name: "convention", value }) }, `Use ${value}`);
  const otherRules = presets.length > 0 && [
    element("p", {}, `This row is right by ${presets.length > 1 ? "other conventions" : "another convention"}. That may be chance; but if your assistant learnt it so, choose it here, or find it in the set-up.`),
    element("div", { class: "buttons" }, ...presets.map(use)),
  ];
  return [element("h2", {}, `How to lay these by ${rules.name}`), problem && element("p", {}, problem), ...ways.map(wayToLay), ...(otherRules || [])];
}
