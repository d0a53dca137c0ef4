// Choosing the rules, or finding the convention from a few hands.
import { byId, element, redraw, setText } from "../shared/dom.js";
import { closeEntry, openEntry } from "./entry.js";

export function drawRules({ rules, play, has_own_convention: hasOwn }) {
  setText(byId("rules-name"), rules.name);
  setText(byId("rules-details"), rules.details);
  const own = hasOwn && element("option", { value: "" }, "your own");
  redraw(byId("convention"), hasOwn, () => [own, ...Object.entries(rules.presets).map(([value, brief]) => element("option", { value }, `${value}: ${brief}`))]);
  // Setting one while its list is open would undo the choice being made.
  for (const [name, value] of Object.entries({ method: rules.method, "hand-size": rules.hand_size, cards: rules.cards, convention: rules.convention ?? "", play })) {
    if (document.activeElement !== byId(name)) byId(name).value = value;
  }
  byId("hand-size").closest("label").hidden = rules.method !== "cheney";
  byId("cards").closest("label").hidden = rules.method === "cheney";
  byId("convention").closest("label").hidden = rules.cards === "numbered";
  byId("find-convention").hidden = rules.method !== "cheney";
}

let tellFound = null;

/** `then` is given the rules that the hands have shown, or null if they fit none. */
export function findConvention(send, then, fields = {}) {
  tellFound = then;
  send("find-convention", fields);
}

export function askForRow({ progress, cards }, send) {
  openEntry({
    title: `${progress} Assistant: hide one of these cards as you always do, and tap the other four in the order that you would lay them`,
    action: "That is my row",
    deck: cards,
    cards: cards.slice(1).fill(null),
    submit: (row) => send("find-convention", { row }),
  });
}

export function tellConvention({ rules }) {
  closeEntry();
  tellFound(rules);
}

export function startRules(send) {
  for (const name of ["method", "hand-size", "cards", "convention", "play"]) {
    byId(name).onchange = ({ target }) => {
      setText(byId("found"), "");
      if (target.value) send("set", { name, value: target.value });
      else send("own-convention");
    };
  }
  byId("find-convention").onclick = () => {
    setText(byId("found"), "");
    const none = "No convention that I know lays those hands so, and nothing has changed. If one was a slip, try again.";
    findConvention(send, (rules) => setText(byId("found"), rules ? `Found and saved: ${rules.name}.` : none));
  };
}
