import { followAct, startAct } from "./act.js";
import { drawRepair, wayToLay } from "./advice.js";
import { stayAwake } from "./awake.js";
import { lendCamera } from "./camera.js";
import { badge, face, nameOf } from "./cards.js";
import { byId, element, redraw, setText } from "./dom.js";
import { closeEntry, entryIsOpen, openEntry, showOutcome } from "./entry.js";
import { listenForCommands } from "./keys.js";
import { connect } from "./link.js";
import { acceptPhotos } from "./photo.js";
import { stopRecording } from "./recorder.js";
import { askForRow, drawRules, startRules, tellConvention } from "./rules.js";
import { drawSetup, findCameras, startSetup } from "./setup.js";
import { drawViewfinder, startViewfinder } from "./viewfinder.js";
import { canSpeak, hush, say, startSound, useEdition } from "./voice.js";

const PHASES = { waiting: "Watching", ready: "Ready for the cue", "which-end": "Which card is first?", announced: "Named", advised: "Showing how to lay them", laid: "Laid", revealed: "Turned up", peeked: "It has peeked", paused: "Paused for set-up" };
const UNKNOWN_START = "Which end of a row is first is not known yet: it asks if the cards do not show it";
const BASES = { confirmed: " (a reveal confirmed it)", assumed: " (as usual for a video file)", given: "" };
const SOUND = { audience: "Sound comes from the audience's page.", operator: "Sound comes from this page.", null: "No sound yet: click on either page." };

let state = null;
let noticeTimer;

const withoutTheDemo = (message) => message.replace(/`fifthcard demo`.*/, "");

function notify(message) {
  if (entryIsOpen()) return showOutcome(element("p", { class: "refused" }, message));
  byId("notice").textContent = withoutTheDemo(message);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), 8000);
}

function showTab(tab) {
  document.body.dataset.tab = tab;
  if (tab !== "act") stopRecording();
  for (const name of ["show", "setup", "act"]) byId(`tab-${name}`).setAttribute("aria-pressed", name === tab);
}

function openTab(tab) {
  if (tab === "setup") localStorage.hasSeenSetUp = "yes";
  showTab(tab);
  send(tab === "setup" ? "set-up" : "end-set-up");
  if (tab === "setup" && !state?.page_cameras) findCameras(send);
}

function enterCards(slot = null) {
  const isHand = state.play === "assistant";
  const cards = Array.from({ length: state.slots + isHand }, (_, place) => state.row[place] ?? null);
  const words = isHand ? { title: "Tap the cards of the hand, in any order", action: "Use this hand" } : { title: "Tap the cards, first to last", action: "Use this row" };
  openEntry({ ...words, deck: state.deck, cards, slot, submit: (row) => send("enter", { row }) });
}

function helpTheAssistant() {
  const cards = Array(state.slots + 1).fill(null);
  const title = `Tap the assistant's cards, in any order. ${state.one_screen ? "Turn the screen away from the audience first" : "Only this page shows the answer"}`;
  openEntry({ title, action: "Show how to lay them", deck: state.deck, cards, submit: (hand) => send("advise", { hand }) });
}

function endButton(card, place) {
  const choice = { "data-send": place ? "first-is-other" : "first-is-one", "aria-label": `The ${nameOf(card)} is first` };
  return element("button", choice, face(card), element("span", {}, badge(card), " is first ", element("kbd", {}, String(place + 1))));
}

function drawRound() {
  const slotButton = (card, place) => element("button", { title: `Correct card ${place + 1}`, onclick: () => enterCards(place) }, card == null ? "?" : badge(card));
  document.body.dataset.play = state.play;
  document.body.dataset.phase = state.camera_fault && state.phase === "waiting" ? "blind" : state.phase;
  byId("status").classList.toggle("stuck", state.stuck);
  setText(byId("phase"), document.body.dataset.phase === "blind" ? "No picture" : PHASES[state.phase]);
  const byHand = state.phase === "waiting" && (!state.playing || state.camera_fault);
  setText(byId("waiting-for"), (state.stuck ? null : state.reveal) ?? (byHand ? "Press E to enter the cards by hand, or see to the camera." : state.waiting_for));
  redraw(byId("ends"), state.ends, (ends) => ends.map(endButton));
  redraw(byId("slots"), state.row, (row) => row.map(slotButton));
  setText(byId("answer"), state.answer);
  redraw(byId("repair"), state.repair, (repair) => drawRepair(repair, state.rules, send));
  byId("cue").disabled = state.ends.length > 0;
  byId("celebrate").disabled = !state.may_celebrate;
}

function receive(next) {
  // A cue, the demo or another page may end the set-up.
  if (state?.setting_up && !next.setting_up && document.body.dataset.tab === "setup") showTab("show");
  state = next;
  if (state.muted) hush();
  drawViewfinder(state);
  drawRound();
  drawSetup(state, send);
  drawRules(state);
  followAct(state);
  useEdition(state.edition);
  const { rounds, right, wrong } = state.tally;
  setText(byId("tally"), `Today: ${rounds} ${rounds === 1 ? "round" : "rounds"}, ${right} seen right, ${wrong} wrong`);
  const start = state.start ? `The row starts at the ${state.start}${BASES[state.start_basis]}` : UNKNOWN_START;
  setText(byId("direction"), `${start}${state.mirrored ? "; the picture is mirrored" : ""}. ${SOUND[state.sound_from]}`);
  const blind = !state.playing || (state.camera_fault && !state.watched);
  setText(byId("problem"), blind ? withoutTheDemo(state.problem || state.camera_fault || "") : "");
  byId("no-source").hidden = !blind;
  byId("unprepared").hidden = state.prepared || state.demo || Boolean(localStorage.hasSeenSetUp);
  byId("demo").hidden = !state.demo;
  const warnings = blind ? [] : [state.camera_fault, state.problem, ...state.warnings].filter(Boolean);
  redraw(byId("warnings"), warnings, () => warnings.map((warning) => element("li", {}, warning)));
  redraw(byId("notices"), state.notices, (notices) => notices.map((notice) => element("li", {}, notice)));
  byId("mute").setAttribute("aria-pressed", state.muted);
  for (const panel of ["how", "peek"]) byId(panel).setAttribute("aria-pressed", state.panel === panel);
  byId("open-stage").target = state.one_screen ? "_self" : "audience";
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
    if (document.body.dataset.tab === "setup") send("set-up");
  },
  close() {
    byId("offline").hidden = false;
    if (state) state.setting_up = false;
    setText(byId("phase"), "Stopped");
    setText(byId("waiting-for"), "");
  },
});

for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => startSound() && send("sound-ready"), true);
for (const button of document.querySelectorAll("[data-open]")) button.onclick = () => openTab(button.dataset.open);
byId("enter-row").onclick = () => enterCards();
byId("advise").onclick = helpTheAssistant;
byId("reset-tally").onclick = () => confirm("End this round, and set today's tally to nothing?") && send("reset-tally");
listenForCommands(send, { e: enterCards, a: helpTheAssistant, o: () => byId("offline").hidden && location.assign("/") });
startViewfinder((region) => send("set", { name: "region", value: region }));
startSetup(send);
startRules(send);
startAct();
acceptPhotos(send);
stayAwake();
lendCamera("operator");
