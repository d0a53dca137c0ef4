// The rounds that have been kept as recordings, and the suggestion to keep one that went wrong.
import { badge } from "../shared/cards.js";
import { byId, element, redraw, setText } from "../shared/dom.js";
import { closeEntry, openEntry, showOutcome } from "./entry.js";

const SUGGESTIONS = { "wrong-card": "That round went wrong.", key: "That round needed a key.", stuck: "That round got stuck." };
const BACKWARDS = "From the other end, these cards do send the one that was turned up, so they were probably read backwards.";
const WHOSE = { reader: "This is only what the camera read.", reveal: "The row is what the camera read.", operator: "A person has said so." };

let edition = null;
let listing = { rounds: [], count: 0 };
let latest = "";
let isGoingOn = false;
let complain;
const otherTabs = new BroadcastChannel("kept");

const addressOf = (file) => `/kept/${encodeURIComponent(file)}`;
const timeOf = (file) => file.replace(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d).*/, "$1-$2-$3 at $4:$5:$6");
const button = (words, action) => element("button", { onclick: ({ detail }) => detail < 2 && action() }, words);
const download = (file) => element("a", { class: "button", href: `${addressOf(file)}.zip`, download: file.replace(/\.avi$/, ".zip") }, "Save as one file");

async function ask(address, options) {
  const response = await fetch(address, options).catch(() => null);
  const answer = await response?.json();
  if (response?.ok) {
    if (options) otherTabs.postMessage("changed");
    listing = answer;
    draw();
  } else if (answer) {
    complain(answer.message);
    if (options) ask("/kept"); // another page may have changed it
  }
  return response?.ok;
}

const correct = (file, change, cards) => ask(addressOf(file), { method: "PATCH", body: JSON.stringify({ change, cards }) });

function enterCards({ file, deck, slots, cards, seen, is_backwards: isBackwards }) {
  const known = Array.from({ length: slots }, (_, place) => (cards ?? seen)[place] ?? null);
  const submit = async (row) => (await correct(file, "cards", row)) && closeEntry();
  openEntry({ title: "Tap the cards that were really laid, first to last", action: "Save the label", deck, cards: known, picture: `${addressOf(file)}.jpg`, submit });
  if (isBackwards) showOutcome(element("p", {}, `${BACKWARDS} If so, choose Reverse.`));
}

function enterReveal({ file, deck, reveal }) {
  const submit = async (cards) => (await correct(file, "reveal", cards)) && closeEntry();
  openEntry({ title: "Tap the card that was turned up", action: "Save the label", deck, cards: [reveal], submit });
}

function labelOf({ cards, reveal, labelled_by: whose, is_backwards: isBackwards }) {
  if (!cards && whose !== "operator") return element("p", {}, "No card was named. If one should have been, say which cards were laid.");
  const row = cards ? ["The row was really ", ...cards.map(badge), reveal !== null && ", with ", reveal !== null && badge(reveal), reveal !== null && " turned up"] : ["No card should be named"];
  return element("p", {}, ...row, ". ", element("span", { class: "aside" }, WHOSE[whose] ?? ""), isBackwards && ` ${BACKWARDS}`);
}

function kept(round) {
  const { file, problem, cards, reveal, had_keys: hadKeys, without_keys: withoutKeys } = round;
  const remove = button("Delete", () => confirm(`Delete the recording of ${timeOf(file)}?`) && ask(addressOf(file), { method: "DELETE" }));
  if (problem) return element("li", {}, element("div", {}, element("p", {}, problem), remove));
  const keys = element("input", { type: "checkbox", checked: withoutKeys, onchange: ({ target }) => correct(file, target.checked ? "no-keys" : "keys") });
  const changes = [
    button(cards ? "Correct or confirm the cards" : "Say which cards were laid", () => enterCards(round)),
    cards && button("Say which was turned up", () => enterReveal(round)),
    cards && button("No card should be named", () => confirm("Take these cards out of the label?") && correct(file, "no-answer")),
    reveal !== null && button("No card was turned up", () => confirm("Take the card that was turned up out of the label?") && correct(file, "no-reveal")),
  ];
  const about = [element("b", {}, timeOf(file)), labelOf(round), hadKeys && element("label", {}, keys, " The camera should have managed without a key")];
  return element("li", {}, element("img", { src: `${addressOf(file)}.jpg?${cards ?? round.seen}`, alt: "The table in that round", loading: "lazy" }), element("div", {}, ...about, element("div", { class: "buttons" }, ...changes, download(file), remove)));
}

function draw() {
  const { rounds, count } = listing;
  setText(byId("kept-title"), `Kept rounds (${count})`);
  setText(byId("kept-more"), count > rounds.length ? `Only the newest ${rounds.length} are listed.` : "");
  redraw(byId("kept-list"), rounds, () => rounds.map(kept));
  const round = rounds.find(({ file, problem }) => file === latest && !problem);
  const words = round && `The round of ${timeOf(latest).slice(-8)} is kept${isGoingOn ? " so far, and the rest will be added" : ""}. `;
  const next = () => (round.cards ? download(latest) : button("Say which cards were laid", () => enterCards(round)));
  redraw(byId("just-kept"), [words, round], () => round && [words, next()]);
}

export function drawKept({ recorder }) {
  byId("keep-offer").hidden = !recorder.suggestion;
  setText(byId("keep-why"), SUGGESTIONS[recorder.suggestion] ?? "");
  setText(byId("kept-folder"), recorder.folder);
  byId("save-all").checked = recorder.saves_all;
  byId("saving-all").hidden = !recorder.saves_all;
  latest = recorder.saves_all ? "" : recorder.kept;
  isGoingOn = recorder.is_going_on;
  if (edition !== recorder.edition) ask("/kept");
  edition = recorder.edition;
  draw();
}

export function startKept(send, notify) {
  complain = notify;
  byId("save-all").onchange = ({ target }) => send("save-all", { value: target.checked });
  otherTabs.onmessage = () => ask("/kept");
  // The folder may have been changed by hand meanwhile.
  addEventListener("focus", () => ask("/kept"));
  byId("kept").ontoggle = async ({ target }) => target.open && (await ask("/kept")) && target.scrollIntoView();
}
