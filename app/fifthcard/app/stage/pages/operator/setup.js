// The operator's set-up, one step at a time.
import { back, captioned } from "../shared/cards.js";
import { byId, element, redraw, setText } from "../shared/dom.js";
import { canSpeak, say } from "../shared/voice.js";

const TIMINGS = { "on-cue-card": "card", "on-cue": true, "by-itself": false };
const IN_A_ROW = {
  aiming: "Point the camera at the place where the cards will lie, from above if you can.",
  title: "Lay these cards",
  magician: "In each round, a spectator picks five cards. Your assistant lays four of them by the trick's rule, and puts the fifth face down after them. The computer names it.",
  assistant: "In each round, the magician looks away while someone lays five cards face up under the camera. Hide one and lay the others, as the screen says.",
};
const IN_TURN = {
  aiming: "Point the camera at where each card will be held up. A laptop's own camera will do.",
  title: "Show these cards",
  magician: "In each round, a spectator picks five cards. Your assistant holds four of them up in the order that the trick's rule gives, each until it appears on the screen, and then shows the back of the fifth. The computer names it.",
  assistant: "In each round, the magician looks away while someone holds five cards up to the camera, one at a time. Hide the one that the screen says, and press Space.",
};
const THEN = { magician: " If your assistant is unsure, the key A shows how to lay a hand, and checks their row. More, on the Show tab, has a build-up to the answer.", assistant: " Then the magician looks, and names the hidden card.", coach: " Then the visitor, who is the magician, looks. Each press of Space shows them a step towards the hidden card." };
const SIGNS = { good: "✓ Good", poor: "! Poor", bad: "✕ Bad" };
const LAY = "Sit where the person who lays the cards will. Lay them in a row from your left to your right";

let step = null;

const testSound = () => canSpeak() && say({ clips: ["sound-check"] });
const offerRegion = () => byId("viewfinder").classList.toggle("choosing", step === "camera" && byId("camera-more").open);

function finding({ verdict, message, remedy }) {
  return element("li", { class: verdict }, element("b", {}, SIGNS[verdict]), element("span", {}, `${message} ${remedy ?? ""}`));
}

function drawCameras({ browser_cameras: inPage, webcams, camera, playing }, send) {
  const names = inPage ?? webcams;
  const choice = (name) => element("button", { "aria-pressed": String(name === camera), onclick: () => send(inPage ? "browser-camera" : "camera", { name }) }, name);
  const isAChoice = names.some((name) => name !== camera);
  redraw(byId("cameras"), [names, camera, Boolean(inPage)], () => isAChoice && names.map(choice));
  byId("own-cameras").hidden = Boolean(inPage);
  setText(byId("watching"), playing ? `Watching ${playing}.` : "No camera is in use.");
  setText(byId("camera-done"), playing ? "Yes, next" : "Go on without a camera");
  byId("camera-done").classList.toggle("primary", Boolean(playing));
}

function outcomeOf({ passed, advice, seen, in_turn: inTurn }, playing) {
  if (!playing) return ["No picture", "Go back and choose a camera."];
  if (passed && inTurn && !advice) return ["✓ Good", "The light and your cards work."];
  if (passed) return ["✓ Good", advice ? `It could be better still. ${advice}` : "The light, the direction and your cards all work. You can pick them up."];
  if (advice) return ["One thing to do", advice];
  return ["Waiting for the cards", seen ? `So far I see ${seen}.` : "I see none yet."];
}

function drawCheck(check, playing) {
  const [verdict, advice] = outcomeOf(check, playing);
  setText(byId("check-request"), check.in_turn ? "Hold them up to the camera, one at a time." : check.wants_back ? `${LAY}, and any fifth card face down after them.` : `${LAY}.`);
  redraw(byId("check-row"), [check.row, check.wants_back], () => [...check.row.map((card) => captioned(card)), check.wants_back && back("any card, face down")]);
  setText(byId("verdict"), verdict);
  setText(byId("advice"), advice);
  byId("outcome").classList.toggle("passed", check.passed);
  setText(byId("cards-done"), check.passed ? "Next" : "Skip the check");
  byId("cards-done").classList.toggle("primary", check.passed);
  redraw(byId("findings"), check.findings, (findings) => findings.map(finding));
}

function goTo(state, send) {
  step = state.step;
  for (const each of document.querySelectorAll("#setup [data-step]")) each.hidden = each.dataset.step !== step;
  document.body.dataset.step = step ?? "";
  byId("to-more").hidden = step === "more";
  offerRegion();
  if (step === "camera" && !state.browser_cameras) send("list-cameras");
  if (step === "sound" && document.hasFocus()) testSound();
}

export function drawSetup(state, send) {
  if (state.step !== step) goTo(state, send);
  drawCameras(state, send);
  if (state.check) drawCheck(state.check, state.playing);
  byId("sound-muted").hidden = !state.muted;
  // Setting it while its list is open would undo the choice being made.
  if (document.activeElement !== byId("start")) byId("start").value = state.start_basis === "given" ? state.start : "auto";
  byId("start").disabled = !state.camera && !state.playing;
  for (const [id, cue] of Object.entries(TIMINGS)) byId(id).checked = state.cue === cue;
  for (const [id, value] of Object.entries({ "build-up": state.build_up, "one-by-one": state.one_by_one })) {
    if (document.activeElement !== byId(id)) byId(id).value = String(value);
  }
  const words = state.one_by_one ? IN_TURN : IN_A_ROW;
  setText(byId("aiming"), words.aiming);
  setText(byId("check-title"), words.title);
  setText(byId("round-help"), (words[state.play] ?? words.assistant) + THEN[state.play]);
  byId(state.one_screen ? "one-screen" : "two-screens").checked = true;
  const help = state.one_screen ? "The key O changes between this page and the audience's." : "Next, open the audience's page and drag it there.";
  setText(byId("screens-help"), help);
  for (const id of ["hints", "secret"]) byId(id).checked = state[id];
}

export function startSetup(send) {
  const set = (name, value) => send("set", { name, value });
  for (const [id, cue] of Object.entries(TIMINGS)) byId(id).onchange = () => set("cue", cue);
  for (const id of ["build-up", "one-by-one"]) byId(id).onchange = ({ target }) => set(id, target.value);
  for (const id of ["hints", "secret"]) byId(id).onchange = ({ target }) => set(id, target.checked);
  for (const id of ["one-screen", "two-screens"]) byId(id).onchange = () => set("one-screen", id === "one-screen");
  byId("test-sound").onclick = testSound;
  byId("camera-more").ontoggle = offerRegion;
  byId("start").onchange = ({ target }) => set("start", target.value);
  byId("whole-picture").onclick = () => set("region", [0, 0, 1, 1]);
  byId("stream").onsubmit = (event) => {
    event.preventDefault();
    const address = byId("stream-address").value.trim();
    send("camera", { name: address.includes("://") ? address : `http://${address}` });
  };
}
