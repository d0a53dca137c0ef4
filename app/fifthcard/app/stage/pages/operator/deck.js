// The cards that are remembered, and the question about one that cannot be read.
import { badge } from "../shared/cards.js";
import { byId, element, redraw, setText } from "../shared/dom.js";
import { picker } from "../shared/picker.js";

const picture = (key, alt) => element("img", { src: `/remembered/${key}.jpg`, alt });

function question(key, deck, send) {
  const answer = (name, { detail }) => detail < 2 && send("name-card", { key, name });
  const button = (words, name) => element("button", { onclick: (event) => answer(name, event) }, words);
  return [
    element("div", { class: "asked" }, picture(key, "The card that cannot be read"), element("p", {}, element("b", {}, "What is this card?"), " I cannot read it. Leave it where it is and tap its name, and I will remember it.")),
    picker(deck, [], answer),
    element("div", { class: "buttons" }, button("A joker", "joker"), button("The back", "back"), button("Skip it", null)),
  ];
}

function remembered({ key, card, words }, send) {
  const forget = element("button", { "aria-label": `Forget ${words}`, onclick: ({ detail }) => detail < 2 && send("forget", { key }) }, "Forget");
  return element("li", {}, picture(key, words), card ? badge(card) : "Back", forget);
}

let lastKnown = null;

/** A card can be learnt or forgotten by the show itself, so each change is put into words. */
function tellChanges(known) {
  const lacking = (these, those) => these.filter(({ key }) => !those.some((each) => each.key === key)).map(({ words }) => words);
  const changes = Object.entries({ "It has forgotten the look of": lacking(lastKnown ?? [], known), "It has learnt the look of": lacking(known, lastKnown ?? known) });
  const news = changes.filter(([, cards]) => cards.length).map(([what, cards]) => `${what} ${cards.join(", ")}.`);
  if (news.length) setText(byId("remembered-news"), news.join(" "));
  lastKnown = known;
}

export function drawDeck({ check, deck, remembered: known }, send) {
  const deal = check?.deal;
  setText(byId("deal"), deal ? `Deal through the deck, face up, under the camera, with the jokers and one back. ${deal.message}` : "");
  setText(byId("deal-advice"), deal?.advice ?? "");
  redraw(byId("question"), deal?.question, (key) => key != null && question(key, deck, send));
  byId("cards-step").classList.toggle("dealing", Boolean(deal));
  tellChanges(known);
  byId("remembered").hidden = !known.length;
  setText(byId("remembered-title"), `Remembered cards (${known.length})`);
  redraw(byId("remembered-list"), known, () => known.map((each) => remembered(each, send)));
  byId("forget-all").onclick = () => confirm("Forget every remembered card, and the back?") && send("forget-all");
}
