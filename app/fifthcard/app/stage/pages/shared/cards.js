import { element, shape } from "./dom.js";

const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const JOKERS = { BJ: "black joker", RJ: "red joker", JOKER: "joker" };
const SUITS = {
  C: ["clubs", "M50 4a21 21 0 0 0-15 36 22 22 0 1 0 11 30c-1 13-5 20-13 26h34c-8-6-12-13-13-26a22 22 0 1 0 11-30A21 21 0 0 0 50 4Z"],
  D: ["diamonds", "M50 2Q66 29 88 50 66 71 50 98 34 71 12 50 34 29 50 2Z"],
  H: ["hearts", "M50 96C38 76 5 58 5 31 5 5 42-1 50 27 58-1 95 5 95 31 95 58 62 76 50 96Z"],
  S: ["spades", "M50 2C38 23 7 38 7 60c0 20 28 26 39 9-1 14-5 21-13 27h34c-8-6-12-13-13-27 11 17 39 11 39-9C93 38 62 23 50 2Z"],
};

export const suitOf = (card) => (typeof card === "string" && !(card in JOKERS) ? card.at(-1) : null);
const rankOf = (card) => card.slice(0, -1);
const signOf = (card) => (card in JOKERS ? "★" : String(card));

let actsNames = {};
let actsSigns = {};

/** The audience's page calls cards what its act calls them, and gives court cards the act's letters. */
export function useAct(names, signs) {
  [actsNames, actsSigns] = [names, signs];
}

export const letterOf = (rank) => actsSigns[rank] ?? rank;

export function nameOf(card) {
  if (card in actsNames) return actsNames[card];
  if (!suitOf(card)) return JOKERS[card] ?? `number ${card}`;
  return `${RANKS[rankOf(card)] ?? rankOf(card)} of ${SUITS[suitOf(card)][0]}`;
}

export const suitName = (suit) => SUITS[suit][0];
const pipOf = (suit) => shape("svg", { viewBox: "0 0 100 100" }, shape("path", { d: SUITS[suit][1] }));
export const suitSign = (suit) => element("span", { class: `badge suit-${suit}`, "aria-hidden": "true" }, pipOf(suit));

/** The rank and the shape of the suit, as in a card's corner. */
export function badge(card) {
  const suit = suitOf(card);
  const pip = suit && pipOf(suit);
  return element("span", { class: `badge suit-${suit} joker-${card}`, role: "img", "aria-label": nameOf(card) }, suit ? letterOf(rankOf(card)) : signOf(card), pip);
}

function printed(card) {
  const picture = element("img", { class: "card", src: `/cards/${card}.svg`, alt: nameOf(card), draggable: "false" });
  const letter = suitOf(card) && letterOf(rankOf(card));
  if (!letter || letter === rankOf(card)) return picture;
  const corner = () => element("i", { "aria-hidden": "true" }, letter);
  return element("span", { class: `relettered suit-${suitOf(card)}` }, picture, corner(), corner());
}

export function face(card) {
  if (suitOf(card) || card in JOKERS) return printed(card);
  const plain = element("span", { class: "card plain", role: "img", "aria-label": nameOf(card) }, element("span", {}, String(card)));
  plain.style.setProperty("--digits", String(card).length);
  return plain;
}

export const back = (alt = "") => element("img", { class: "card", src: "/cards/back.svg", alt });

/** So that a build-up can show the whole deck at once. The pictures are kept, or the browser may drop them. */
export const preloadDeck = () => "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ").flatMap((rank) => Object.keys(SUITS).map((suit) => face(rank + suit)));

export function captioned(card, caption, marked = false) {
  const words = element("figcaption", {}, badge(card), caption != null && element("small", {}, String(caption)));
  return element("figure", { class: marked ? "captioned marked" : "captioned" }, face(card), words);
}
