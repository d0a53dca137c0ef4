import { stayInFullScreen } from "./screen.js";

const COMMANDS = {
  " ": "cue", enter: "cue", pagedown: "cue", arrowright: "cue", arrowdown: "cue",
  r: "repeat", n: "new-round", d: "reverse", m: "mute", h: "how", p: "peek", c: "celebrate",
  b: "blackout", ".": "blackout", backspace: "take-back", k: "keep",
  1: "first-is-one", 2: "first-is-other",
  arrowleft: "back", arrowup: "back", pageup: "back",
  escape: "perform",
};

/** The key of an American keyboard that is in the same place. A clicker is built for one, and another alphabet has none of our letters. */
function inItsPlace({ key, code }) {
  const [, sign] = code.match(/^(?:Digit|Key)(.)$/) ?? [];
  return /^[a-z]$/i.test(key) ? null : code === "Period" ? "." : /^\p{L}$/u.test(key) || /\d/.test(sign) ? sign?.toLowerCase() : null;
}

/** What each of the show's keys does. */
export const showKeys = (send) => Object.fromEntries(Object.entries(COMMANDS).map(([key, command]) => [key, () => send(command)]));

/** `liveKeys` gives the function of each key that means something just now. A button's data-send is always sent. */
export function listenForCommands(send, liveKeys) {
  addEventListener("keydown", (event) => {
    const key = inItsPlace(event) ?? event.key.toLowerCase();
    // A clicker's "start the slides" button sends F5.
    if (key === "f5") event.preventDefault();
    const action = liveKeys()[key];
    if (event.ctrlKey || event.metaKey || event.altKey || !action) return;
    // A cue must not get past a correction that is still being made.
    if (document.querySelector("dialog[open]")) return;
    // A list keeps the focus if it is closed with no new choice, and must not then swallow the cue.
    const isInTheShow = event.target.matches("#show select") && !key.startsWith("arrow");
    const typing = event.target.closest("input, select, textarea") && !isInTheShow;
    const pressingButton = event.target.closest("button, a, summary") && (key === " " || key === "enter");
    if ((typing && key !== "pagedown" && key !== "escape") || pressingButton) return;
    // Leaving a box saves what was typed in it.
    if (key === "escape") event.target.blur();
    event.preventDefault();
    if (!event.repeat) action();
  });
  stayInFullScreen();
  addEventListener("click", (event) => {
    const control = event.target.closest("button, a, summary, input[type=radio], input[type=checkbox]");
    // The next step's button may come up under the second half of a double click.
    if (control?.dataset.send && event.detail < 2) send(control.dataset.send);
    // After a click with the mouse, Space must cue and not press the same button again.
    if (event.detail) control?.blur();
  });
  // Nor may it press the button that a dialog gives the focus back to, or open a list again.
  addEventListener("close", () => document.activeElement.blur(), true);
  addEventListener("change", ({ target }) => target.matches("select") && target.blur());
}
