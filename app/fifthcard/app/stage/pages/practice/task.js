// The cards and buttons with which a task is answered.
import { captioned } from "../shared/cards.js";
import { byId, element } from "../shared/dom.js";
import { moveFocus, picker } from "../shared/picker.js";

const COINS = { H: "heads", T: "tails" };
const MOST_HELD = 8;
const MOST_NUMBERS = 24;

let task = null;
let chosen = [];
let submit = null;

function choose(card) {
  if (chosen.includes(card)) chosen = task.places > 1 ? chosen.filter((other) => other !== card) : chosen;
  else chosen = task.places > 1 ? [...chosen, card].slice(0, task.places) : [card];
  if (task.places === 1 && !task.asks_coin) submit({ cards: chosen });
  else drawChosen();
  // So that Enter checks a whole row, and does not take its last card back.
  if (task.places > 1 && chosen.length === task.places) byId("submit").focus();
}

// The second half of a double click would take the card back.
const choosing = (card) => (event) => event.detail > 1 || choose(card);
const cardButton = (card) => element("button", { class: "held", "data-card": card, onclick: choosing(card) }, captioned(card));

/** The choices are never built again, so the focus stays on the one that was pressed. */
function drawChosen() {
  for (const button of document.querySelectorAll("#choices [data-card]")) {
    button.setAttribute("aria-pressed", chosen.map(String).includes(button.dataset.card));
  }
  const hadFocus = byId("places")?.contains(document.activeElement);
  const place = (_, slot) => (slot < chosen.length ? cardButton(chosen[slot]) : element("span", { class: "place" }, String(slot + 1)));
  byId("places")?.replaceChildren(...Array.from({ length: task.places }, place));
  if (hadFocus) document.querySelector("#choices button").focus();
  if (byId("coins")) byId("coins").hidden = !chosen.length;
  byId("typed").value = "";
}

function choices() {
  if (task.asks_number && task.choices.length > MOST_NUMBERS) return element("div");
  if (task.asks_number || task.choices.length > MOST_HELD) return picker(task.choices, [], (card, event) => choosing(card)(event));
  return element("div", { class: "hand", onkeydown: moveFocus }, ...task.choices.map(cardButton));
}

/** `answer` is given the fields of an answer: `cards` and perhaps `coin`, or what was `typed`. */
export function setTask(next, answer) {
  [task, chosen, submit] = [next, [], answer];
  const coinButton = ([coin, words]) => element("button", { class: "primary", onclick: () => submit({ cards: chosen, coin }) }, `and ${words}`);
  const parts = [
    element("div", { id: "choices" }, choices()),
    task.places > 1 && element("div", { id: "places", class: "hand", onkeydown: moveFocus }),
    task.asks_coin && element("div", { id: "coins", class: "buttons" }, ...Object.entries(COINS).map(coinButton)),
  ];
  byId("work").replaceChildren(...parts.filter(Boolean));
  const example = task.asks_number || typeof task.choices[0] === "number" ? "numbers" : "cards, such as 2C AD";
  byId("typed").placeholder = task.asks_number ? "Type the number" : `or type ${task.places > 1 ? example : "it"}${task.asks_coin ? ", then heads or tails" : ""}`;
  drawChosen();
}

// A task begins with the focus on its empty box or on a button, where the arrow keys have nothing else to do.
addEventListener("keydown", ({ key, target }) => {
  const isIdle = !target.closest("#work, select") && !(target.matches("input") && target.value);
  if (isIdle && (key === "ArrowLeft" || key === "ArrowRight")) document.querySelector("#choices button:enabled")?.focus();
});

export function submitTask() {
  const typed = byId("typed").value.trim();
  submit(typed ? { typed } : { cards: chosen });
}
