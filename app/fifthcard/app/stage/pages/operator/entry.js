// The dialog in which cards are tapped in. It stays open, with its cards, until its opener is content.
import { badge } from "../shared/cards.js";
import { byId, element } from "../shared/dom.js";
import { picker } from "../shared/picker.js";

export const entryIsOpen = () => byId("entry").open;
export const closeEntry = () => byId("entry").close();

/** What has come of the cards: a refusal, or advice. */
export function showOutcome(...parts) {
  byId("entry-outcome").replaceChildren(...parts);
}

/** `cards` has a card or null for each place. `submit` is given them once all are there. */
export function openEntry({ title, action, deck, cards, slot = null, picture = null, submit }) {
  const row = [...cards];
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
    showOutcome();
    byId("entry-slots").replaceChildren(...row.map(slotButton));
    byId("entry-picker").replaceChildren(picker(deck, [], choose));
    byId("entry-done").disabled = row.includes(null);
    byId(row.includes(null) ? "entry" : "entry-done").focus();
  }

  byId("entry-picture").replaceChildren(...(picture ? [element("img", { src: picture, alt: "The table in that round" })] : []));
  byId("entry-title").textContent = title;
  byId("entry-done").textContent = action;
  byId("entry-done").onclick = () => submit(row);
  byId("entry-reverse").onclick = () => {
    row.reverse();
    draw();
  };
  byId("entry-clear").onclick = () => {
    row.fill(null);
    chosen = 0;
    draw();
  };
  if (!entryIsOpen()) byId("entry").showModal();
  draw();
}
