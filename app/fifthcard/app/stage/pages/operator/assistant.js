// The set-up's first step: who the assistant is, and whether their rule is the computer's.
import { byId, element, redraw, setText } from "../shared/dom.js";
import { findConvention } from "./rules.js";

let rules = null;
let hasLearnt = false;

function tell(words, isGood) {
  setText(byId("rule-outcome"), words);
  byId("rule-outcome").classList.toggle("passed", isGood);
  setText(byId("assistant-done"), isGood ? "Next" : "Skip this step");
  byId("assistant-done").className = isGood ? "primary" : "quiet";
  byId("rule-unchecked").hidden = isGood;
  if (isGood) byId("assistant-done").focus();
}

function tellRule(found) {
  if (!found) return tell("Those rows do not all follow one rule, so one was probably a slip. Nothing has changed. Try again.", false);
  tell(found.convention === "standard" ? "✓ They use the usual rule, and so will the computer." : "✓ Their rule is not the usual one. The computer has saved it, and will follow it.", true);
}

export function drawAssistant(state) {
  rules = state.rules;
  const isLearning = state.step === "learn";
  if (hasLearnt && !isLearning) byId("rule-unchecked").hidden = state.step === "camera";
  hasLearnt = isLearning;
  byId("who-nobody").setAttribute("aria-pressed", state.play === "coach");
  // In a frame, so that this page keeps the camera and the set-up.
  const lesson = () => element("iframe", { src: "/practise?assistant", title: "The assistant's part", onload: ({ target }) => target.contentWindow.focus() });
  redraw(byId("learning"), isLearning, () => isLearning && lesson());
}

export function startAssistant(send) {
  function choose(id, play, then) {
    byId(id).onclick = (event) => {
      if (event.detail > 1) return;
      tell("", false);
      send("set", { name: "play", value: play });
      then();
    };
  }
  // The other tricks' rules cannot be told from a hand or two.
  choose("who-knows", "magician", () => (rules.method === "cheney" && rules.hand_size === 5 ? findConvention(send, tellRule, { name: "quick" }) : send("set-up-camera")));
  choose("who-learns", "magician", () => send("set-up-learn"));
  choose("who-nobody", "coach", () => send("set-up-camera"));
}
