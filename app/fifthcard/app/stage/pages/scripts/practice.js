import { captioned, face } from "./cards.js";
import { diagram } from "./diagrams.js";
import { byId, element } from "./dom.js";
import { connect } from "./link.js";
import { picker } from "./picker.js";

const COINS = { H: "heads", T: "tails" };
const seedText = new URLSearchParams(location.search).get("seed");
const seed = /^\d{1,9}$/.test(seedText) ? Number(seedText) : null;

let role = "assistant";
let rulesInForce = null;
let exercise = null;
/** The cards tapped so far: a row, an answer, or a hand of the user's own. */
let chosen = [];
let mode = "answering";

const deal = (fields = {}) => send("deal", { role, seed, ...fields });

function toggle(card) {
  chosen = chosen.includes(card) ? chosen.filter((other) => other !== card) : [...chosen, card];
  draw();
}

function cardButton(card, disabled) {
  return element("button", { class: "held", "data-card": card, disabled, onclick: () => toggle(card) }, captioned(card));
}

function places(count) {
  const place = (_, slot) => (slot < chosen.length ? cardButton(chosen[slot], mode === "marked") : element("span", { class: "place" }));
  return Array.from({ length: count }, place);
}

function drawPicking() {
  const pick = (card) => {
    toggle(card);
    if (chosen.length > exercise.slots) deal({ hand: chosen });
  };
  byId("task").textContent = `Pick your own ${exercise.slots + 1} cards.`;
  byId("given").replaceChildren(...places(exercise.slots + 1));
  byId("work").replaceChildren(picker(exercise.deck, chosen, pick));
}

function drawAssistant() {
  const coin = exercise.coin ? ` The coin fell ${COINS[exercise.coin]}.` : "";
  const full = chosen.length === exercise.slots;
  byId("task").textContent = `Tap ${exercise.slots} cards in the order that you would lay them. The other stays hidden.${coin}`;
  byId("given").replaceChildren(...exercise.cards.map((card) => cardButton(card, full || chosen.includes(card))));
  byId("work").replaceChildren(element("div", { class: "hand" }, ...places(exercise.slots)));
  byId("submit").disabled = !full;
}

function drawMagician() {
  const name = (card) => {
    chosen = [card];
    if (exercise.sends_coin) draw();
    else send("answer", { cards: chosen });
  };
  const coinButton = ([coin, words]) => element("button", { class: "primary", onclick: () => send("answer", { cards: chosen, coin }) }, `and ${words}`);
  const coins = exercise.sends_coin && chosen.length > 0 && element("div", { class: "buttons" }, ...Object.entries(COINS).map(coinButton));
  byId("task").textContent = "Which card does this row send?";
  const answer = chosen.length ? face(chosen[0]) : element("img", { class: "card", src: "/cards/back.svg", alt: "The hidden card" });
  byId("given").replaceChildren(...exercise.cards.map((card) => captioned(card)), element("span", { class: "apart" }, answer));
  byId("work").replaceChildren(...(mode === "marked" ? [] : [picker(exercise.deck, exercise.cards, name), coins].filter(Boolean)));
}

function draw() {
  if (mode === "picking") drawPicking();
  else if (role === "assistant") drawAssistant();
  else drawMagician();
  const laying = mode === "answering" && role === "assistant";
  byId("submit").hidden = !laying;
  byId("use-table").hidden = !laying || !exercise.camera;
  byId("next").classList.toggle("primary", mode === "marked");
  for (const name of ["assistant", "magician"]) byId(name).setAttribute("aria-pressed", name === role);
}

function begin(nextMode) {
  [mode, chosen] = [nextMode, []];
  byId("notice").textContent = "";
  byId("mark").replaceChildren();
  byId("steps").replaceChildren();
  draw();
}

function showMark({ right, message, steps, cards, seconds, summary }) {
  [mode, chosen] = ["marked", cards];
  byId("notice").textContent = "";
  byId("summary").textContent = summary;
  byId("mark").replaceChildren(element("p", { class: right ? "right" : "wrong" }, `${message} (${seconds.toFixed(1)} s)`));
  byId("steps").replaceChildren(...steps.map((step) => element("li", {}, element("h2", {}, step.title), diagram(step.picture), element("p", {}, step.text))));
  draw();
  byId("next").focus({ preventScroll: true });
}

const send = connect("/socket?role=practice", {
  open: () => (rulesInForce = null),
  state({ rules }) {
    byId("rules").textContent = `In force: ${rules.name}. ${rules.details}`;
    // A hand that was dealt under other rules is of no use.
    if (byId("rules").textContent !== rulesInForce) deal();
    rulesInForce = byId("rules").textContent;
  },
  exercise(dealt) {
    exercise = dealt;
    byId("summary").textContent = dealt.summary;
    begin("answering");
  },
  mark: showMark,
  error: ({ message }) => (byId("notice").textContent = message),
  close: () => (byId("notice").textContent = "fifthcard is not running. Start it again, and this page will come back by itself."),
});

for (const name of ["assistant", "magician"]) {
  byId(name).onclick = () => {
    role = name;
    deal();
  };
}
byId("submit").onclick = () => send("answer", { cards: chosen });
byId("use-table").onclick = () => send("table");
byId("next").onclick = () => deal();
byId("pick").onclick = () => begin("picking");
