// Correcting a card, or entering the whole row, by hand.
import { badge } from "./cards.js";
import { byId, element } from "./dom.js";
import { picker } from "./picker.js";

export function openEntry(state, send, slot = null) {
  const known = state.answer?.row ?? state.cards.map((seen) => seen.card);
  const row = Array.from({ length: state.slots }, (_, place) => known[place] ?? null);
  let chosen = slot ?? Math.max(row.indexOf(null), 0);

  function choose(card) {
    // A card that is already in the row changes places with this one.
    const twin = row.indexOf(card);
    if (twin >= 0) row[twin] = row[chosen];
    row[chosen] = card;
    chosen = row.includes(null) ? row.indexOf(null) : (chosen + 1) % row.length;
    draw();
  }

  function slotButton(card, place) {
    const select = () => {
      chosen = place;
      draw();
    };
    return element("button", { type: "button", "aria-pressed": String(place === chosen), onclick: select }, card == null ? `Card ${place + 1}` : badge(card));
  }

  function draw() {
    byId("entry-slots").replaceChildren(...row.map(slotButton));
    byId("entry-picker").replaceChildren(picker(state.deck, [], choose));
    byId("entry-done").disabled = row.includes(null);
    byId(row.includes(null) ? "entry" : "entry-done").focus();
  }

  byId("entry-done").onclick = () => send("enter", { row });
  byId("entry").showModal();
  draw();
}
