import { stayAwake } from "./awake.js";
import { lendCamera } from "./camera.js";
import { badge, captioned, face, nameOf } from "./cards.js";
import { diagram } from "./diagrams.js";
import { byId, element, redraw, setText } from "./dom.js";
import { listenForCommands } from "./keys.js";
import { connect } from "./link.js";
import { keepFresh } from "./pictures.js";
import { BEAT_MS, canSpeak, hush, resumeSound, say, startSound } from "./voice.js";

const LEAD_IN_MS = 800;
const COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
const COINS = { H: "Heads", T: "Tails" };

let state = null;
let reconnected = true;
let beat = null;
let online = false;

function headline(scene, slots) {
  return {
    invite: state.paused ? "Back in a moment" : `Pick any ${COUNTS[slots + 1]} cards`,
    laying: `Show me ${COUNTS[slots]}…`,
    thinking: "Think of your card…",
    suspense: "Your card is…",
    named: "Your card is",
    celebrate: "And there it is!",
  }[scene];
}

function drawRow({ cards, slots }) {
  const row = byId("row");
  while (row.children.length < slots) row.append(element("li"));
  while (row.children.length > slots) row.lastChild.remove();
  document.body.style.setProperty("--slots", slots);
  [...row.children].forEach((slot, place) => redraw(slot, cards[place], (card) => card != null && captioned(card)));
}

function drawLesson(panel) {
  for (const tab of byId("views").children) tab.toggleAttribute("aria-current", tab.dataset.view === panel.view);
  setText(byId("lesson-title"), panel.title);
  setText(byId("lesson-text"), panel.text);
  setText(byId("lesson-place"), `${panel.example ? "An example: step" : "Step"} ${panel.number} of ${panel.of}`);
  redraw(byId("lesson-picture"), panel.picture, diagram);
}

function drawPeek({ cards, hidden, panel }) {
  // Before the card is named, a swap would change the real answer.
  byId("peek-invitation").hidden = !panel.may_swap;
  redraw(byId("peek-row"), cards, () => cards.map(badge));
  redraw(byId("peek-answer"), hidden, () => hidden != null && captioned(hidden));
}

function draw() {
  const scene = beat ? "suspense" : state.scene;
  const told = scene === "named" || scene === "celebrate";
  Object.assign(document.body.dataset, { scene, panel: state.panel?.kind ?? "" });
  setText(byId("headline"), headline(scene, state.slots));
  drawRow(state);
  redraw(byId("hidden-face"), state.hidden, (card) => card != null && face(card));
  byId("hidden-face").setAttribute("aria-hidden", !told);
  setText(byId("name"), told ? state.words.split(",")[0] : "");
  redraw(byId("coin"), told && state.coin, (coin) => coin && element("span", {}, COINS[coin]));
  const laid = state.cards.map(nameOf).join(", ");
  setText(byId("narration"), told ? `${headline(scene)} ${state.words}` : `${headline(scene, state.slots)} ${laid}`);
  if (state.panel?.kind === "how") drawLesson(state.panel);
  if (state.panel?.kind === "peek") drawPeek(state);
  byId("mute").setAttribute("aria-pressed", state.muted);
}

function receive(next) {
  // A page that has only just connected shows what is, without performing it again.
  if (!reconnected && next.announcement > state.announcement) {
    clearTimeout(beat);
    beat = setTimeout(() => {
      beat = null;
      draw();
    }, BEAT_MS + LEAD_IN_MS);
  }
  if (next.hidden == null) beat = clearTimeout(beat);
  if (next.muted) hush();
  state = next;
  reconnected = false;
  draw();
}

const send = connect("/socket?role=audience", {
  state: receive,
  say,
  open() {
    reconnected = online = true;
    byId("offline").hidden = true;
    if (canSpeak()) send("sound-ready");
  },
  close() {
    online = false;
  },
});

const fillScreen = () => document.documentElement.requestFullscreen?.().catch(() => null);

function soundStarted() {
  send("sound-ready");
  sessionStorage.begun = "yes";
  document.body.dataset.begun = "yes";
}

function begin() {
  if (!startSound()) return;
  soundStarted();
  fillScreen();
}

// After a reload the show is in view at once, and the next click or key brings the sound back.
document.body.dataset.begun = sessionStorage.begun ? "silently" : "no";
if (sessionStorage.begun) resumeSound(soundStarted);
// The audience is told of no fault until someone reaches for the controls.
for (const reach of ["keydown", "click"]) addEventListener(reach, () => (byId("offline").hidden = online));
addEventListener("click", (event) => event.target.closest("a") || begin());
addEventListener("keydown", begin);
stayAwake();
lendCamera("audience");
listenForCommands(send, { f: fillScreen, o: () => online && location.assign("/operator") });

let idle;
addEventListener("pointermove", () => {
  document.body.classList.add("pointing");
  clearTimeout(idle);
  idle = setTimeout(() => document.body.classList.remove("pointing"), 2500);
});

for (let number = 0; number < 70; number += 1) {
  const fleck = byId("confetti").appendChild(element("i"));
  for (const name of ["--x", "--delay", "--spin"]) fleck.style.setProperty(name, Math.random());
}
keepFresh(byId("seen"), "/seen.jpg", 400);
