const byId = (id) => document.getElementById(id);
const { name, about, notes, conditions, moments } = JSON.parse(byId("replay").textContent);
const CONDITIONS = { row: "The row is read", agreement: "It lies still, and the readings agree", "hands-off": "Hands are off", cue: "The cue is given", direction: "The first end is known" };
const ANSWERED = ["announced", "laid", "revealed"];
const changes = moments.flatMap((moment, place) => (moment.is_a_change ? [place] : []));
const seconds = (at) => `${at.toFixed(1)} s`;
let place = 0;
let timer = null;

const element = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });

function outline(corners, kind, words, size) {
  const [group, polygon, text] = ["g", "polygon", "text"].map((tag) => document.createElementNS(byId("outlines").namespaceURI, tag));
  group.setAttribute("class", kind);
  polygon.setAttribute("points", corners.join(" "));
  text.setAttribute("x", corners.reduce((sum, [x]) => sum + x / 4, 0));
  text.setAttribute("y", Math.max(Math.min(...corners.map(([, y]) => y)) - size / 3, size));
  text.setAttribute("font-size", size);
  text.textContent = words;
  group.append(polygon, text);
  return group;
}

function drawOutlines({ size: [width, height], cards, row, leftovers, backs, fifth_places: fifthPlaces }) {
  const size = width / 45;
  const numbered = (card) => (row.includes(String(card)) ? `${row.indexOf(String(card)) + 1}: ${card}` : card);
  const face = ({ card, guess, doubt, corners }) =>
    card === null ? outline(corners, "doubted", `${guess ?? ""}? ${doubt}`, size) : outline(corners, leftovers.includes(String(card)) ? "leftover" : "trusted", numbered(card), size);
  byId("outlines").setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("outlines").replaceChildren(...fifthPlaces.map((corners) => outline(corners, "fifth", "", size)), ...backs.map((corners) => outline(corners, "back", "back", size)), ...cards.map(face));
}

function drawProof({ lacks, phase }) {
  const reached = lacks ? conditions.indexOf(lacks) : ANSWERED.includes(phase) ? conditions.length : -1;
  const kind = (number) => (number < reached ? "met" : number === reached ? "lacking" : "unreached");
  byId("proof").replaceChildren(...conditions.map((condition, number) => element("li", CONDITIONS[condition], kind(number))));
}

function show(wanted) {
  place = Math.min(Math.max(wanted ?? place, 0), moments.length - 1);
  const moment = moments[place];
  byId("picture").src = `data:image/jpeg;base64,${moment.picture}`;
  byId("place").value = place;
  byId("at").textContent = seconds(moment.at);
  byId("status").textContent = moment.status;
  drawOutlines(moment);
  drawProof(moment);
  const current = buttons[changes.findLastIndex((each) => each <= place)];
  for (const button of buttons) button.toggleAttribute("aria-current", button === current);
  if (innerWidth >= 820) current?.scrollIntoView({ block: "nearest" });
}

function setPlaying(isPlaying) {
  clearTimeout(timer);
  const next = isPlaying && moments[place + 1];
  timer = next ? setTimeout(() => (show(place + 1), setPlaying(true)), 1000 * (next.at - moments[place].at)) : null;
  byId("play").textContent = timer ? "Pause" : "Play";
}

function goTo(wanted) {
  setPlaying(false);
  show(wanted);
}

function togglePlaying() {
  if (!timer && place === moments.length - 1) show(0);
  setPlaying(!timer);
}

const buttons = changes.map((each) => {
  const { at, news, status } = moments[each];
  const button = element("button", `${seconds(at)}  ${news.join("\n") || status}`, news.length ? "news" : "");
  button.onclick = () => goTo(each);
  byId("changes").appendChild(element("li", "")).append(button);
  return button;
});

const KEYS = {
  ArrowLeft: () => goTo(place - 1),
  ArrowRight: () => goTo(place + 1),
  ArrowUp: () => goTo(changes.findLast((each) => each < place)),
  ArrowDown: () => goTo(changes.find((each) => each > place)),
  " ": togglePlaying,
};
addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  document.activeElement.blur(); // or Space would press it too
  KEYS[event.key]();
});
byId("earlier").onclick = KEYS.ArrowUp;
byId("later").onclick = KEYS.ArrowDown;
byId("play").onclick = togglePlaying;
byId("place").max = moments.length - 1;
byId("place").oninput = ({ target }) => goTo(target.valueAsNumber);
byId("name").textContent = name;
byId("about").textContent = about;
byId("notes").append(...notes.map((note) => element("li", note)));
show(moments.findIndex(({ news }) => news.length));
