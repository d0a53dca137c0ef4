const COMMANDS = {
  " ": "cue", enter: "cue", pagedown: "cue",
  r: "repeat", n: "new-round", d: "reverse", m: "mute", h: "how", p: "peek",
  arrowright: "next", arrowleft: "back", pageup: "back",
};

/** Sends the show's keys, and the clicks of buttons that have a data-send. `extras` maps more keys to functions. */
export function listenForCommands(send, extras = {}) {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    // A clicker's "start the slides" button sends F5.
    if (key === "f5") event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in COMMANDS || key in extras)) return;
    const typing = event.target.closest("input, select, dialog");
    const pressingButton = event.target.closest("button, a") && (key === " " || key === "enter");
    if ((typing && key !== "pagedown") || pressingButton) return;
    event.preventDefault();
    if (event.repeat) return;
    if (key in extras) extras[key]();
    else send(COMMANDS[key]);
  });
  addEventListener("click", (event) => {
    const control = event.target.closest("button, a, input[type=radio], input[type=checkbox]");
    if (control?.dataset.send) send(control.dataset.send);
    // After a click with the mouse, Space must cue and not press the same button again.
    if (event.detail) control?.blur();
  });
}
