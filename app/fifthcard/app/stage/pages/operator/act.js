// The operator's act tab: which act is in force, and its words.
import { byId, element, redraw, setText } from "../shared/dom.js";
import { drawClips, moveNotes, startRecorder, stopRecording } from "./recorder.js";

const MAIN_LINES = {
  "show.title": "Title, on the curtain",
  "show.invitation": "Invitation",
  "show.promise": "Promise",
  "show.laying": "While cards are laid",
  "show.thinking": "Before the answer",
  "show.which-end": "Asking which end is first",
  "show.lead-in": "Lead-in",
  "show.celebration": "Celebration",
};
const BUILD_UP_LINES = {
  "build-up.black": "Black",
  "build-up.red": "Red",
  "build-up.C": "Clubs",
  "build-up.D": "Diamonds",
  "build-up.H": "Hearts",
  "build-up.S": "Spades",
  "build-up.odd": "An odd number",
  "build-up.even": "An even number",
  "build-up.low": "A low number",
  "build-up.high": "A high number",
};
const MISHAP_LINES = {
  "mishaps.wrong-card": "The fifth card is another",
  "mishaps.right-suit": "Another, of the same suit",
  "mishaps.other-card": "Roles swapped: the wrong card is turned up",
  "mishaps.impossible": "The row sends no card",
  "mishaps.joker": "A joker",
  "mishaps.too-many": "Five cards face up",
  "mishaps.unclear": "Cued, but it cannot read",
  "mishaps.together": "One by one: several at once",
  "mishaps.start-again": "One by one: it has lost count",
};
const NAME_LINES = {
  "cards.name": "How names are made",
  "suits.C": "Clubs",
  "suits.D": "Diamonds",
  "suits.H": "Hearts",
  "suits.S": "Spades",
  ...Object.fromEntries("A 2 3 4 5 6 7 8 9 10 J Q K".split(" ").map((rank) => [`ranks.${rank}`, rank])),
  ...Object.fromEntries(["J", "Q", "K"].map((rank) => [`signs.${rank}`, `The letter for ${rank}`])),
};
const COLOURS = { "colours.curtain": "Curtain", "colours.backdrop": "Backdrop", "colours.accent": "Headings", "colours.text": "Text" };

let edition = null;
let actPath = null;
let actIdentity = null;
let changes = Promise.resolve();

/** What was being recorded, or was saved or refused, belongs to the act that was on the page. */
function leaveAct() {
  stopRecording();
  for (const input of document.querySelectorAll("[data-line]")) {
    input.removeAttribute("aria-invalid");
    setText(input.nextSibling, "");
  }
}

function draw({ choices, chosen, path, name, lines, clips, identity }) {
  if (identity !== actIdentity) leaveAct();
  actIdentity = identity;
  byId("act-own").hidden = !name;
  if (path !== actPath) byId("act-name").value = name ?? "";
  actPath = path;
  redraw(byId("act-choice"), choices, () => choices.map(({ key, name }) => element("option", { value: key }, name)));
  byId("act-choice").value = chosen;
  setText(byId("act-file"), path ? `It is kept in ${path}, where any other line can be changed too.` : "Your first change makes an act of your own. This one stays as it is.");
  byId("act-reload").hidden = !path;
  for (const input of document.querySelectorAll("[data-line]")) {
    const words = lines[input.dataset.line];
    // What is being typed, or was refused, is left to be finished.
    if (input === document.activeElement || input.hasAttribute("aria-invalid")) continue;
    input.value = input.type === "color" ? words.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3") : words;
  }
  drawClips(clips, path);
}

/** Changes are sent in turn, so that the last answer is the newest. Resolves to whether this one was made. */
function change(address, request, outcome = byId("act-problem")) {
  // It is for the act that is on the page now, whichever is in force by the time that it is sent.
  const url = new URL(address, location);
  if (request && !(address === "/act" && request.method === "PUT")) url.searchParams.set("act", actIdentity);
  changes = changes.then(async () => {
    const answer = await fetch(url, request)
      .then((response) => response.json())
      .catch(() => ({ message: "That was not saved. Is fifthcard still running?" }));
    setText(outcome, answer.message ?? "");
    if (!answer.message) draw(answer);
    return !answer.message;
  });
  return changes;
}

const put = (address, fields, outcome) => change(address, { method: "PUT", body: JSON.stringify(fields) }, outcome);

function field([line, label]) {
  const outcome = element("small", { role: "status" });
  const isColour = line in COLOURS;
  async function save({ target }) {
    target.removeAttribute("aria-invalid");
    if (await put(`/act/${line}`, { words: target.value.trim() || null }, outcome)) setText(outcome, isColour ? "" : "Saved");
    else target.setAttribute("aria-invalid", "true");
  }
  const input = element("input", { type: isColour ? "color" : "text", dir: "auto", "data-line": line, onchange: save, oninput: () => setText(outcome, "") });
  return element("label", {}, element("span", {}, label), input, outcome);
}

function choose(key) {
  leaveAct();
  put("/act", { key }).then((chosen) => chosen || change("/act", undefined, element("p")));
}

export function followAct(state) {
  if (state.edition === edition) return;
  edition = state.edition;
  change("/act");
}

export function startAct() {
  for (const [id, lines] of Object.entries({ "act-lines": MAIN_LINES, "act-build-up": BUILD_UP_LINES, "act-mishaps": MISHAP_LINES, "act-names": NAME_LINES, "act-colours": COLOURS })) {
    byId(id).replaceChildren(...Object.entries(lines).map(field));
  }
  byId("act-choice").onchange = byId("act-reload").onclick = () => choose(byId("act-choice").value);
  byId("act-own").onsubmit = async (event) => {
    event.preventDefault();
    const from = actPath;
    if (await change("/act", { method: "PATCH", body: JSON.stringify({ name: byId("act-name").value }) })) moveNotes(from, actPath);
  };
  byId("act-delete").onclick = () => confirm('Delete this act? Its words and recordings are moved to a folder called "deleted", beside it.') && change("/act", { method: "DELETE" });
  byId("usual-colours").onclick = () => Object.keys(COLOURS).forEach((line) => put(`/act/${line}`, { words: null }));
  startRecorder(change);
}
