import { followAct, startAct } from "./act.js";
import { drawRepair, wayToLay } from "./advice.js";
import { drawAssistant, startAssistant } from "./assistant.js";
import { stayAwake } from "../shared/awake.js";
import { lendCamera } from "../shared/camera.js";
import { badge, face, nameOf } from "../shared/cards.js";
import { drawDeck } from "./deck.js";
import { byId, element, redraw, setText } from "../shared/dom.js";
import { closeEntry, entryIsOpen, openEntry, showOutcome } from "./entry.js";
import { drawKept, startKept } from "./kept.js";
import { listenForCommands, showKeys } from "../shared/keys.js";
import { connect } from "../shared/link.js";
import { acceptPhotos } from "./photo.js";
import { isRecording, stopRecording } from "./recorder.js";
import { askForRow, drawRules, startRules, tellConvention } from "./rules.js";
import { fillScreen, isFramed, isShared, showsOtherPage, swapBack, swapPages, toggleFullScreen } from "../shared/screen.js";
import { drawSetup, startSetup } from "./setup.js";
import { drawViewfinder, startViewfinder } from "./viewfinder.js";
import { canSpeak, hush, say, startSound, useEdition } from "../shared/voice.js";

const PHASES = { waiting: "Waiting for cards", ready: "Ready", "which-end": "Which card is first?", announced: "Named", advised: "Showing how to lay them", laid: "Laid", revealed: "Turned up", peeked: "It has peeked", blind: "No picture", explaining: "Explaining", "building-up": "Building up", coaching: "Coaching the visitor", paused: "Paused" };
const MODES = {
  demo: ["Demo: this is a recording, and it is not counted.", "Stop the demo"],
  "set-up": ["Set-up: the show is paused, so nothing is named or counted.", "Go to the show"],
  act: ["The show is paused while you change the act.", "Go to the show"],
  practice: ["Practice: the Practise page has the camera, so the show is paused.", "Back to the show"],
};
const ENDED = ["announced", "laid", "revealed", "advised"];
const UNKNOWN_START = "Which end of a row is first is not known yet: it asks if the cards do not show it";
const BASES = { confirmed: " (a reveal confirmed it)", assumed: " (as usual for a video file)", given: "" };
const SOUND = { audience: "Sound comes from the audience's page.", operator: "Sound comes from this page.", null: "" };

let state = null;
let noticeTimer;
let isAdvising = false;

const withoutTheDemo = (message) => message.replace(/`fifthcard demo`.*/, "");

function notify(message) {
  if (entryIsOpen()) return showOutcome(element("p", { class: "refused" }, message));
  byId("notice").textContent = withoutTheDemo(message);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), 8000);
}

function drawMode({ mode, step }) {
  const screen = mode === "set-up" ? (step === "act" ? "act" : "setup") : mode === "practice" ? "practice" : "show";
  const [words, leave] = MODES[step === "act" ? step : mode] ?? ["", ""];
  Object.assign(document.body.dataset, { mode, screen });
  for (const name of ["show", "setup", "act"]) byId(`tab-${name}`).setAttribute("aria-pressed", name === screen);
  byId("mode").hidden = !words;
  setText(byId("mode-words"), words);
  setText(byId("leave-mode"), leave);
  if (screen !== "act" && step !== state?.step) stopRecording();
  if (state && mode !== state.mode) {
    hush();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
}

function enterCards(slot = null) {
  const isHand = state.play !== "magician";
  // A card that is tapped is being corrected. Otherwise the next row is meant.
  const known = slot === null && ENDED.includes(state.phase) ? [] : state.row;
  const cards = Array.from({ length: state.slots + isHand }, (_, place) => known[place] ?? null);
  const words = isHand ? { title: "Tap the cards of the hand, in any order", action: "Use this hand" } : { title: "Tap the cards, first to last", action: "Use this row" };
  openEntry({ ...words, deck: state.deck, cards, slot, submit: (row) => send("enter", { row }) });
}

function helpTheAssistant() {
  isAdvising = true;
  const cards = Array(state.slots + 1).fill(null);
  const title = `Tap the assistant's cards, in any order. ${state.one_screen || isShared() ? "Turn the screen away from the audience first" : "Only this page shows the answer"}`;
  openEntry({ title, action: "Show how to lay them", deck: state.deck, cards, submit: (hand) => send("advise", { hand }) });
}

function endButton(card, place) {
  const choice = { "data-send": place ? "first-is-other" : "first-is-one", "aria-label": `The ${nameOf(card)} is first` };
  return element("button", choice, face(card), element("span", {}, badge(card), " is first ", element("kbd", {}, String(place + 1))));
}

function drawRound() {
  const slotButton = (card, place) => element("button", { title: `Correct card ${place + 1}`, onclick: () => enterCards(place) }, card == null ? "?" : badge(card));
  document.body.dataset.play = state.play;
  document.body.classList.toggle("one-by-one", state.one_by_one);
  const phase = state.panel === "how" && !state.ends.length ? "explaining" : state.building_up ? "building-up" : state.coaching ? "coaching" : state.is_blind ? "blind" : state.phase;
  document.body.dataset.phase = phase;
  byId("status").classList.toggle("stuck", state.stuck);
  setText(byId("phase"), phase === "waiting" && (state.mishap || state.repair) ? "Something is amiss" : PHASES[phase]);
  setText(byId("waiting-for"), state.waiting_for);
  setText(byId("audience-hears"), state.mishap ? `The audience is told: "${state.mishap}"` : "");
  setText(byId("cue-words"), state.cue_does ?? "");
  byId("cue").hidden = !state.cue_does;
  byId("take-back").hidden = !state.one_by_one || !["waiting", "blind", "ready", "announced", "advised"].includes(phase);
  byId("known-hand").hidden = !state.knows_hand;
  redraw(byId("ends"), state.ends, (ends) => ends.map(endButton));
  redraw(byId("slots"), state.row, (row) => row.map(slotButton));
  setText(byId("answer"), state.is_told || !isShared() ? state.answer : "");
  redraw(byId("repair"), state.repair, (repair) => drawRepair(repair, state.rules));
  byId("celebrate").disabled = !state.may_celebrate || state.building_up;
  byId("how").disabled = byId("peek").disabled = state.building_up || state.secret;
}

function receive(next) {
  drawMode(next);
  // Once the row has been laid, the page has more to say than the advice.
  if (isAdvising && state.knows_hand && (next.phase !== state.phase || (next.repair && !state.repair))) closeEntry();
  if (next.muted && !state?.muted) hush();
  const isSameTable = next.mode === "performance" && next.mode === state?.mode && next.camera === state.camera;
  if (isSameTable && next.start && state.start && next.start !== state.start) notify(`Rows are now read from the other end, the ${next.start} of the picture. D changes that back.`);
  state = next;
  drawViewfinder(state);
  drawRound();
  drawSetup(state, send);
  drawAssistant(state);
  drawDeck(state, send);
  drawKept(state);
  drawRules(state);
  followAct(state);
  useEdition(state.edition);
  const { rounds, right, wrong } = state.tally;
  setText(byId("tally"), `Today: ${rounds} ${rounds === 1 ? "round" : "rounds"}, ${right} seen right, ${wrong} wrong`);
  const start = state.one_by_one ? "The cards are shown one by one" : state.start ? `The row starts at the ${state.start}${BASES[state.start_basis]}` : UNKNOWN_START;
  setText(byId("direction"), `${start}${state.mirrored ? "; the picture is mirrored" : ""}. ${SOUND[state.sound_from]}`);
  const blind = !state.playing || (state.camera_fault && !state.watched);
  setText(byId("problem"), blind ? withoutTheDemo(state.problem || state.camera_fault || "") : "");
  byId("no-source").hidden = !blind;
  byId("unprepared").hidden = state.prepared || state.mode === "demo" || blind;
  byId("muted").hidden = !state.muted;
  byId("blacked-out").hidden = !state.blackout;
  byId("black-out").setAttribute("aria-pressed", state.blackout);
  byId("no-sound").hidden = state.muted || state.sound_from !== null;
  const warnings = blind ? [] : [state.camera_fault, state.problem, ...state.warnings].filter(Boolean);
  redraw(byId("warnings"), warnings, () => warnings.map((warning) => element("li", {}, warning)));
  redraw(byId("notices"), state.notices, (notices) => notices.map((notice) => element("li", {}, notice)));
  byId("mute").setAttribute("aria-pressed", state.muted);
  for (const panel of ["how", "peek"]) byId(panel).setAttribute("aria-pressed", state.panel === panel);
  byId("unopened").hidden = !state.audience_is_unopened || state.one_screen || showsOtherPage();
  byId("open-key").hidden = !state.one_screen;
  setText(byId("open-words"), state.one_screen || isFramed ? "Show the audience's page" : "Open the audience's page");
}

const send = connect("/socket?role=operator", {
  state: receive,
  say,
  entered: closeEntry,
  advice: ({ ways }) => showOutcome(...ways.map(wayToLay)),
  hand: (hand) => askForRow(hand, send),
  convention: tellConvention,
  error: ({ message }) => notify(message),
  open() {
    byId("offline").hidden = true;
    if (canSpeak()) send("sound-ready");
  },
  close() {
    byId("offline").hidden = false;
    setText(byId("phase"), "Stopped");
    setText(byId("waiting-for"), "");
  },
});

function toAudience() {
  if (!byId("offline").hidden) return;
  stopRecording();
  swapPages("/", "The audience's page");
  if (!isFramed) drawRound();
}

function liveKeys() {
  const { screen, mode } = document.body.dataset;
  const always = { f: toggleFullScreen, k: () => send("keep"), b: () => send("blackout"), ...((screen !== "setup" || isFramed) && { o: toAudience }) };
  // On the Act tab, Esc stops a recording.
  if (screen !== "show") return screen === "act" && isRecording() ? always : { ...always, escape: () => send("perform") };
  return { ...always, ...showKeys(send), ...(mode === "performance" && { e: () => enterCards(), ...(state.play === "magician" && { a: helpTheAssistant }) }) };
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => startSound() && send("sound-ready"), true);
byId("open-stage").onclick = (event) => {
  if (!state?.one_screen && !isFramed) return;
  event.preventDefault();
  toAudience();
  fillScreen();
};
byId("start-show").onclick = () => state.one_screen && byId("open-stage").click();
byId("entry").addEventListener("close", () => (isAdvising = false));
byId("full-screen").onclick = toggleFullScreen;
byId("enter-row").onclick = () => enterCards();
byId("advise").onclick = helpTheAssistant;
byId("reset-tally").onclick = () => confirm("End this round, and set today's tally to nothing?") && send("reset-tally");
listenForCommands(send, liveKeys);
startViewfinder((region) => send("set", { name: "region", value: region }));
startSetup(send);
startAssistant(send);
startRules(send);
startAct();
startKept(send, notify);
acceptPhotos(send);
stayAwake();
swapBack("/", "The audience's page");
if (!isFramed) {
  window.name = "operator"; // so that the practice page's link comes back here
  lendCamera("operator");
}
