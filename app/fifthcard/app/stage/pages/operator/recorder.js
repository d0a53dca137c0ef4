// Records the act's clips one after another: say a line, pause, and the next is shown.
import { byId, element, redraw, setText } from "../shared/dom.js";
import { listen } from "./microphone.js";
import { say } from "../shared/voice.js";

const PROBLEMS = {
  NotAllowedError: "The microphone was refused. Allow it beside the address bar, and try again.",
  NotFoundError: "There is no microphone. Plug one in, and try again.",
};

let clips = [];
/** The names of the clips that are still to be said, and of the last that was. */
let queue = [];
let last = null;
let stopListening = null;
let change = null;
let actPath = null;

const isCard = ({ name }) => /^(10|[2-9AJQK])[CDHS]$/.test(name);
const isMain = (clip) => clip.name === "lead-in" || isCard(clip);

// The browser remembers what each clip was recorded for, so that one which has been reworded since is noticed.
const noteKey = (name, path = actPath) => `said ${name} ${path}`;
const isStale = ({ name, own, words }) => own && (localStorage.getItem(noteKey(name)) ?? words) !== words;
const isDone = (clip) => clip.own && !isStale(clip);

function drawPrompt() {
  const clip = clips.find(({ name }) => name === queue[0]);
  const main = clips.filter(isMain);
  const done = main.filter(isDone).length;
  byId("recording").hidden = !clip;
  byId("record").hidden = Boolean(clip);
  setText(byId("record"), done === 0 ? "Record the lead-in and the cards" : done < main.length ? "Record the rest" : "Record them all again");
  setText(byId("recorded"), `${done} of ${main.length} are in your voice.`);
  setText(byId("prompt"), clip?.words ?? "");
  byId("record-again").disabled = last === null;
}

export const isRecording = () => queue.length > 0;

export function stopRecording() {
  queue = [];
  stopListening?.then((stop) => stop?.());
  stopListening = null;
  drawPrompt();
}

function advance() {
  last = queue.shift();
  if (queue.length) drawPrompt();
  else stopRecording();
}

function keep(samples, rate) {
  if (!queue.length) return;
  const { name, words } = clips.find((clip) => clip.name === queue[0]);
  change(`/voice/${name}?rate=${rate}`, { method: "PUT", body: samples }).then((kept) => {
    if (!kept) return stopRecording();
    localStorage.setItem(noteKey(name), words);
    drawClips(clips, actPath);
  });
  advance();
}

function record(names) {
  [queue, last] = [names, null];
  setText(byId("record-problem"), "");
  drawPrompt();
  byId("recording").scrollIntoView({ block: "nearest" });
  stopListening ??= listen(keep, (level) => (byId("level").value = level)).catch((error) => {
    setText(byId("record-problem"), PROBLEMS[error.name] ?? "The microphone is busy. Close whatever is using it, and try again.");
    stopRecording();
  });
}

function play(name) {
  stopRecording(); // or it would record itself
  say({ clips: [name] });
}

/** The clip changes places with the last one that was replaced or deleted. */
function undo(name) {
  localStorage.removeItem(noteKey(name));
  change(`/voice/${name}/undo`, { method: "POST" });
}

function clipLine(clip) {
  const { name, words, own, has_earlier: hasEarlier } = clip;
  const button = (label, onclick, disabled) => element("button", { "aria-label": `${label}: ${words}`, onclick, disabled }, label);
  return element(
    "li",
    { class: isDone(clip) ? "own" : "" },
    element("span", { dir: "auto" }, words, isStale(clip) && element("small", {}, " (recorded with other words)")),
    button("Play", () => play(name)),
    button("Record", () => record([name])),
    button("Delete", () => change(`/voice/${name}`, { method: "DELETE" }), !own),
    button("Undo", () => undo(name), !hasEarlier),
  );
}

export function drawClips(latest, path) {
  [clips, actPath] = [latest, path];
  redraw(byId("clips"), [clips, clips.map(isStale)], () => clips.map(clipLine));
  drawPrompt();
}

export function moveNotes(from, to) {
  for (const { name } of clips) {
    const words = localStorage.getItem(noteKey(name, from));
    if (words !== null) localStorage.setItem(noteKey(name, to), words);
  }
}

/** `changeAct` sends a request that changes the act, and resolves to whether it did. */
export function startRecorder(changeAct) {
  change = changeAct;
  byId("record").onclick = () => {
    const main = clips.filter(isMain);
    const missing = main.filter((clip) => !isDone(clip));
    record((missing.length ? missing : main).map(({ name }) => name));
  };
  byId("record-again").onclick = () => record([last, ...queue]);
  byId("record-skip").onclick = advance;
  byId("record-stop").onclick = stopRecording;
  addEventListener("keydown", ({ key }) => key === "Escape" && stopRecording());
  // Whatever is said while nobody can see the prompt is not meant for it.
  document.addEventListener("visibilitychange", stopRecording);
}
