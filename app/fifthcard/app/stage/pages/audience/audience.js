import { stayAwake } from "../shared/awake.js";
import { lendCamera } from "../shared/camera.js";
import { back, badge, captioned, face, nameOf, preloadDeck, useAct } from "../shared/cards.js";
import { diagram } from "../shared/diagrams.js";
import { byId, element, redraw, setText } from "../shared/dom.js";
import { fontIsReady, setFitted } from "./fitting.js";
import { listenForCommands, showKeys } from "../shared/keys.js";
import { connect } from "../shared/link.js";
import { keepFresh } from "../shared/pictures.js";
import { fillScreen, isFramed, swapPages, toggleFullScreen } from "../shared/screen.js";
import { canSpeak, hush, resumeSound, say, startSound, suspenseMs, useEdition } from "../shared/voice.js";

const isOverlay = location.pathname === "/overlay";

let state = null;
let reconnected = true;
let beat = null;
let online = false;
let pausedTimer;
let deckPictures = null;

function drawAct({ language, colours, words, names, signs }) {
  document.documentElement.lang = language;
  document.title = words["show.title"];
  for (const [name, colour] of Object.entries(colours)) document.body.style.setProperty(`--${name}`, colour);
  for (const node of document.querySelectorAll("[data-words]")) setFitted(node, words[node.dataset.words]);
  byId("row").setAttribute("aria-label", words["show.table"]);
  byId("lesson").setAttribute("aria-label", words["lesson.title"]);
  byId("controls").setAttribute("aria-label", words["page.controls"]);
  useAct(names, signs);
}

function drawRow({ cards, slots, edition }) {
  const row = byId("row");
  while (row.children.length < slots) row.append(element("li"));
  while (row.children.length > slots) row.lastChild.remove();
  document.body.style.setProperty("--slots", slots);
  [...row.children].forEach((slot, place) => redraw(slot, [cards[place], edition], ([card]) => (card === "back" ? back() : card != null && captioned(card))));
}

/** The whole deck is dealt once, so that the cards which are ruled out can be seen to go. */
function drawDeck({ deck, edition }) {
  const node = byId("deck");
  redraw(node, [deck.map(([card]) => card), edition], () => deck.map(([card]) => element("div", {}, face(card))));
  node.getBoundingClientRect();
  deck.forEach(([, mayBe], place) => node.children[place].classList.toggle("out", !mayBe));
  node.style.setProperty("--root", Math.sqrt(deck.filter(([, mayBe]) => mayBe).length || 52));
}

function drawLesson(panel, edition) {
  for (const tab of byId("views").children) tab.toggleAttribute("aria-current", tab.dataset.words === `lesson.${panel.view}`);
  setFitted(byId("lesson-title"), panel.title);
  setFitted(byId("lesson-text"), panel.text);
  setText(byId("lesson-place"), panel.place);
  redraw(byId("lesson-picture"), [panel.picture, edition], () => diagram(panel.picture));
}

function drawPeek({ cards, hidden, panel, edition }) {
  // Before the card is named, a swap would change the real answer.
  byId("peek-invitation").hidden = !panel.may_swap;
  const nothing = panel.may_swap && element("span", { class: "nothing", "aria-hidden": "true" }, "?");
  redraw(byId("peek-cards"), [cards, edition], () => cards.map(face));
  redraw(byId("peek-row"), [cards, edition], () => cards.map(badge));
  redraw(byId("peek-answer"), [hidden, panel.may_swap, edition], () => (hidden == null ? nothing : captioned(hidden)));
}

function draw() {
  const { words, hidden, edition } = state;
  const scene = beat ? "suspense" : state.scene;
  const told = scene === "named" || scene === "celebrate";
  const headline = beat ? `${words["show.lead-in"]}…` : words.headline;
  Object.assign(document.body.dataset, { scene, panel: state.panel?.kind ?? "" });
  document.body.classList.toggle("no-row", !state.slots);
  drawAct(state);
  setFitted(byId("headline"), headline);
  drawRow(state);
  drawDeck(state);
  redraw(byId("hidden-face"), [hidden, edition], () => hidden != null && face(hidden));
  redraw(byId("hide-badge"), [scene === "advice" && hidden, edition], () => scene === "advice" && badge(hidden));
  byId("hidden-face").setAttribute("aria-hidden", !told && scene !== "advice");
  setFitted(byId("name"), told ? words.name : "");
  setText(byId("narration"), `${headline} ${told ? words.answer : state.cards.filter((card) => card !== "back").map(nameOf).join(", ")}`);
  if (state.panel?.picture) drawLesson(state.panel, edition);
  if (state.panel?.kind === "peek") drawPeek(state);
  byId("mute").setAttribute("aria-pressed", state.muted);
  byId("black-out").setAttribute("aria-pressed", state.blackout);
  byId("blackout").hidden = !state.blackout;
  byId("demo").hidden = state.mode !== "demo";
  byId("take-back").hidden = !state.one_by_one;
  byId("reverse").hidden = state.one_by_one;
  byId("to-how").hidden = byId("to-peek").hidden = state.secret;
}

function receive(next) {
  useEdition(next.edition);
  if (next.builds_up) deckPictures ??= preloadDeck();
  const isAnotherShow = next.mode !== state?.mode;
  if (isAnotherShow) byId("paused").hidden = true;
  // A page that has only just connected shows what is, without performing it again.
  if (!reconnected && !isAnotherShow && next.announcement > state.announcement) {
    clearTimeout(beat);
    beat = setTimeout(() => {
      beat = null;
      draw();
    }, suspenseMs());
  }
  if (next.hidden == null || next.scene === "celebrate" || isAnotherShow) beat = clearTimeout(beat);
  if (next.muted || isAnotherShow) hush();
  state = next;
  reconnected = false;
  draw();
}

/** Only in answer to a key or a click, so the audience is not told unless someone is at the controls. */
function tellPaused() {
  if (state?.mode === "performance") return;
  byId("paused").hidden = false;
  clearTimeout(pausedTimer);
  pausedTimer = setTimeout(() => (byId("paused").hidden = true), 6000);
}

const send = connect(`/socket?role=${isOverlay ? "overlay" : "audience"}`, {
  state: receive,
  say,
  error: tellPaused,
  open() {
    reconnected = online = true;
    byId("offline").hidden = true;
    if (canSpeak()) send("sound-ready");
  },
  close() {
    online = false;
  },
});

function soundStarted() {
  send("sound-ready");
  sessionStorage.begun = "yes";
  document.body.dataset.begun = "yes";
}

function begin() {
  const atTheCurtain = document.body.dataset.begun === "no";
  if (!startSound()) return;
  soundStarted();
  if (atTheCurtain) fillScreen();
}

function openTheHouse() {
  // After a reload the show is in view at once, and the next click or key brings the sound back.
  document.body.dataset.begun = isFramed ? "yes" : sessionStorage.begun ? "silently" : "no";
  if (document.body.dataset.begun === "silently") resumeSound(soundStarted);
  const toOperator = () => online && swapPages("/operator", state?.words["page.operator"]);
  const keys = { ...showKeys(send), f: toggleFullScreen, o: toOperator };
  // This comes before `begin`, so that the key which raises the curtain does nothing else.
  listenForCommands(send, () => (document.body.dataset.begun === "no" ? { o: toOperator } : keys));
  byId("to-operator").onclick = toOperator;
  // The audience is told of no fault until someone reaches for the controls.
  for (const reach of ["keydown", "click"]) addEventListener(reach, () => (byId("offline").hidden = online));
  addEventListener("click", (event) => event.target.closest("a") || begin());
  addEventListener("keydown", begin);
  byId("row").onclick = ({ target }) => {
    if (state?.scene !== "which-end") return;
    if (target.closest("li:first-child")) send("first-is-one");
    else if (target.closest("li:last-child")) send("first-is-other");
  };
  stayAwake();
  if (!isFramed) lendCamera("audience");

  let idle;
  addEventListener("pointermove", () => {
    document.body.classList.add("pointing");
    clearTimeout(idle);
    idle = setTimeout(() => document.body.classList.remove("pointing"), 2500);
  });
}

// An overlay only shows. Sound, keys and the camera are left to the other pages.
document.documentElement.classList.toggle("overlay", isOverlay);
if (!isOverlay) openTheHouse();
fontIsReady.then(() => state && draw());

for (let number = 0; number < 110; number += 1) {
  const fleck = byId("confetti").appendChild(element("i"));
  for (const name of ["--x", "--delay", "--spin"]) fleck.style.setProperty(name, Math.random());
}
keepFresh(byId("seen"), "/seen.jpg", 400);
