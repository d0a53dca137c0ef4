// Solved rounds, and new rows to predict: first the suit, and then the card.
import { back, badge, captioned, face, nameOf, suitName, suitOf, suitSign } from "../shared/cards.js";
import { byId, element, setText } from "../shared/dom.js";
import { picker } from "../shared/picker.js";
import { asker } from "./asking.js";
import { recalled, remember } from "./memory.js";

const FIRST_ROUNDS = 4;
const MORE_ROUNDS = 3;
const DOUBLE_CLICK_MS = 500;

let code = null;
let askedAt = -Infinity;

/** `part` is "suit", "card" or "solved". The hints that have been given stay from row to row. */
const place = () => recalled().crack;
const move = (changes) => remember({ crack: { ...place(), ...changes } });

function drawRounds() {
  const small = (card) => element("span", {}, face(card), badge(card));
  const line = ({ row, hidden }) => element("li", {}, ...row.map(small), element("b", {}, "hid"), small(hidden));
  byId("rounds").replaceChildren(...code.rounds.map(line));
  byId("more-rounds").hidden = !code.has_more;
}

function drawHints() {
  const { part, hints } = place();
  const all = code.hints[part] ?? [];
  byId("crack-hints").replaceChildren(...all.slice(0, hints[part]).map((hint) => element("li", {}, hint)));
  byId("crack-hint").hidden = !(hints[part] < all.length);
}

function mark(words, isRight) {
  setText(byId("crack-mark"), words);
  byId("crack-mark").classList.toggle("wrong", !isRight);
}

function guess(isRight, chosen, right, next, button) {
  if (performance.now() - askedAt < DOUBLE_CLICK_MS) return;
  if (!isRight) {
    button.classList.add("ruled-out");
    return mark(`It is not ${chosen}. Look at the solved rounds again, or ask for more of them or for a hint.`, false);
  }
  move({ part: next });
  drawQuestion();
  askedAt = performance.now();
  mark(right, true);
  (next === "solved" ? byId("crack-next") : byId("guesses").querySelector("button")).focus();
}

function drawQuestion() {
  const { row, hidden } = code.question;
  const { part } = place();
  const suit = suitOf(hidden);
  const suitButton = (each) =>
    element("button", { "data-suit": each, onclick: ({ currentTarget }) => guess(each === suit, suitName(each), `Yes, ${suitName(suit)}!`, "card", currentTarget) }, suitSign(each), ` ${suitName(each)}`);
  const guessCard = (card, { currentTarget }) => guess(card === hidden, `the ${nameOf(card)}`, `Yes, the ${nameOf(hidden)}! Was that luck? Try another row.`, "solved", currentTarget);
  const guesses = {
    suit: () => element("div", { class: "buttons suits" }, ...[...new Set(code.deck.map(suitOf))].map(suitButton)),
    card: () => picker(code.deck.filter((card) => suitOf(card) === suit), [], guessCard),
    solved: () => element("details", {}, element("summary", {}, "Show me why (this gives the rule away)"), ...code.working.map((words) => element("p", {}, words))),
  };
  const asks = { suit: "Your turn. What is the suit of the hidden card?", card: `Now, which of the ${suitName(suit)} is it?`, solved: "You found it." };
  const last = part === "solved" ? captioned(hidden, "hidden") : back("the hidden card");
  setText(byId("crack-ask"), asks[part]);
  byId("crack-row").replaceChildren(...row.map((card) => captioned(card)), last);
  byId("guesses").replaceChildren(guesses[part]());
  byId("crack-next").classList.toggle("primary", part === "solved");
  drawHints();
}

const fetchCode = asker("/crack", (answer) => {
  const isAnotherRow = JSON.stringify(answer.question) !== JSON.stringify(code?.question);
  const [isForAHint, before] = [code && !isAnotherRow && byId("crack-hints").hasChildNodes(), byId("crack-ask").getBoundingClientRect().top];
  code = answer;
  drawRounds();
  // More rounds must not push the question out of sight.
  if (isForAHint) scrollBy(0, byId("crack-ask").getBoundingClientRect().top - before);
  if (!isAnotherRow) return;
  mark("", true);
  drawQuestion();
});

function refresh(changes) {
  move(changes);
  const { seed, shown, question } = place();
  fetchCode({ seed, shown, question });
}

export function openCrack(seed) {
  code = null;
  refresh(place() ?? { seed, shown: FIRST_ROUNDS, question: 0, part: "suit", hints: { suit: 0, card: 0 } });
}

byId("more-rounds").onclick = () => refresh({ shown: place().shown + MORE_ROUNDS });
byId("crack-next").onclick = (event) => event.detail < 2 && refresh({ question: place().question + 1, part: "suit" });
byId("crack-hint").onclick = () => {
  const { part, hints, shown } = place();
  move({ hints: { ...hints, [part]: hints[part] + 1 } });
  // The hints for the rank point to rounds further down.
  if (part === "card" && shown < code.rounds_for_hints) refresh({ shown: code.rounds_for_hints });
  drawHints();
  byId("crack-hints").scrollIntoView({ block: "nearest" });
  if (byId("crack-hint").hidden) byId("guesses").querySelector("button").focus({ preventScroll: true });
};
