const COMMANDS = {
  " ": "cue", enter: "cue", pagedown: "cue", arrowright: "cue", arrowdown: "cue",
  r: "repeat", n: "new-round", d: "reverse", m: "mute", h: "how", p: "peek", c: "celebrate",
  1: "first-is-one", 2: "first-is-other",
  arrowleft: "back", arrowup: "back", pageup: "back",
};

/** Sends the show's keys, and the clicks of buttons that have a data-send. `extras` maps more keys to functions. */
export function listenForCommands(send, extras = {}) {
  addEventListener("keydown", (event) => {
    // On a French keyboard the top row gives digits only with Shift.
    const key = event.code.match(/^Digit([12])$/)?.[1] ?? event.key.toLowerCase();
    // A clicker's "start the slides" button sends F5.
    if (key === "f5") event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in COMMANDS || key in extras)) return;
    // A cue must not get past a correction that is still being made.
    if (document.querySelector("dialog[open]")) return;
    const typing = event.target.closest("input, select, textarea, summary");
    const scrolling = key.startsWith("arrow") && (document.body.dataset.tab ?? "show") !== "show";
    const pressingButton = event.target.closest("button, a") && (key === " " || key === "enter");
    if ((typing && key !== "pagedown") || pressingButton || scrolling) return;
    event.preventDefault();
    if (event.repeat) return;
    if (key in extras) extras[key]();
    else send(COMMANDS[key]);
  });
  addEventListener("click", (event) => {
    const control = event.target.closest("button, a, summary, input[type=radio], input[type=checkbox]");
    if (control?.dataset.send) send(control.dataset.send);
    // After a click with the mouse, Space must cue and not press the same button again.
    if (event.detail) control?.blur();
  });
  // Nor may it press the button that a dialog gives the focus back to, or open a list again.
  addEventListener("close", () => document.activeElement.blur(), true);
  addEventListener("change", ({ target }) => target.matches("select") && target.blur());
}
