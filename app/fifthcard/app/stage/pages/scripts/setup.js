// The operator's set-up tab.
import { badge } from "./cards.js";
import { byId, element, redraw, setText } from "./dom.js";

const TIMINGS = { "on-cue-card": "card", "on-cue": true, "by-itself": false };
const SIGNS = { good: "✓ Good", poor: "! Poor", bad: "✕ Bad" };

function finding({ verdict, message, remedy }) {
  return element("li", { class: verdict }, element("b", {}, SIGNS[verdict]), element("span", {}, `${message} ${remedy ?? ""}`));
}

function drawPageCameras({ page_cameras: names, camera }, send) {
  const choice = (name) => element("button", { "aria-pressed": String(name === camera), onclick: () => send("browser-camera", { name }) }, name);
  redraw(byId("page-cameras"), [names, camera], () => names?.map(choice));
  for (const id of ["cameras", "find-cameras", "use-browser"]) byId(id).hidden = Boolean(names);
}

export function drawSetup(state, send) {
  const { check } = state;
  drawPageCameras(state, send);
  setText(byId("watching"), state.playing ? `Watching ${state.playing}.` : `No camera is in use.${state.page_cameras ? " Each appears here by itself, once it is plugged in and allowed." : ""}`);
  byId("check-begin").hidden = Boolean(check);
  byId("check").hidden = !check;
  if (check) {
    const asking = check.dealing ? "Deal through the deck, face up, under the camera." : check.findings.length ? "" : check.request;
    setText(byId("check-request"), asking);
    redraw(byId("check-row"), asking === check.request ? check.row : [], (row) => row.map(badge));
    const seen = state.playing ? `I see ${check.seen || "no cards"}.` : "There is no picture: choose a camera first.";
    setText(byId("check-seen"), asking === check.request ? seen : "");
    redraw(byId("findings"), check.findings, (findings) => findings.map(finding));
    byId("check-deal").hidden = !check.findings.length || check.dealing;
  }
  // Setting it while its list is open would undo the choice being made.
  if (document.activeElement !== byId("start")) byId("start").value = state.start_basis === "given" ? state.start : "auto";
  byId("start").disabled = !state.camera && !state.playing;
  for (const [id, cue] of Object.entries(TIMINGS)) byId(id).checked = state.cue === cue;
  byId("offer").hidden = !state.offers_cue_card || state.play === "assistant" || Boolean(localStorage.choseNoCue);
  byId("one-screen").checked = state.one_screen;
  byId("hints").checked = state.hints;
}

export async function findCameras(send) {
  byId("cameras").replaceChildren("Looking for cameras…");
  const cameras = await fetch("/cameras").then((response) => response.json()).catch(() => []);
  const choice = ({ name, picture }) =>
    element("button", { onclick: () => send("camera", { name }) }, picture && element("img", { src: picture, alt: "" }), picture ? name : `${name} (busy)`);
  byId("cameras").replaceChildren(...(cameras.length ? cameras.map(choice) : ["No webcam is plugged in."]));
}

export function startSetup(send) {
  const set = (name, value) => send("set", { name, value });
  function chooseCue(cue) {
    // The settings cannot tell a choice of no cue from an old default, so the browser remembers that it was one.
    if (!cue) localStorage.choseNoCue = "yes";
    byId("offer").hidden = true;
    set("cue", cue);
  }
  for (const [id, cue] of Object.entries(TIMINGS)) byId(id).onchange = () => chooseCue(cue);
  byId("take-offer").onclick = () => chooseCue("card");
  byId("decline-offer").onclick = () => chooseCue(false);
  for (const name of ["one-screen", "hints"]) byId(name).onchange = () => set(name, byId(name).checked);
  byId("start").onchange = ({ target }) => set("start", target.value);
  byId("whole-picture").onclick = () => set("region", [0, 0, 1, 1]);
  byId("use-browser").onclick = () => send("browser-camera");
  byId("find-cameras").onclick = () => findCameras(send);
  byId("stream").onsubmit = (event) => {
    event.preventDefault();
    const address = byId("stream-address").value.trim();
    send("camera", { name: address.includes("://") ? address : `http://${address}` });
  };
}
