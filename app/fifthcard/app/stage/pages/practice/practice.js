import { badge, captioned } from "../shared/cards.js";
import { diagram } from "../shared/diagrams.js";
import { byId, element, redraw, setText } from "../shared/dom.js";
import { connect } from "../shared/link.js";
import { keepFresh } from "../shared/pictures.js";
import { STOPPED } from "./asking.js";
import { startTiming, wasAway } from "./breaks.js";
import { countRow, drawCourse } from "./course.js";
import { openCrack } from "./crack.js";
import { drawLearners, keepLearner, receiveLearner, startLearners } from "./learners.js";
import { isCourse, lastLearner, recalled, remember } from "./memory.js";
import { setTask, submitTask } from "./task.js";
import { openWhy } from "./why.js";

const DOUBLE_CLICK_MS = 600;
const GIVEN_BACK = "The show has the camera again. The audience will see whatever you lay under it.";
const OPPOSITE = { left: "right", right: "left" };
const seedText = new URLSearchParams(location.search).get("seed");
const seed = /^\d{1,9}$/.test(seedText) ? Number(seedText) : null;
const anySeed = () => Math.floor(1e9 * Math.random());
const paper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";

let rulesInForce = null;
let knownLearners = "";
let news = "";
let task = null;
let hasCamera = false;
let phase = "answering";
let markedAt = -Infinity;

function show(view) {
  remember({ view });
  for (const id of ["crack", "exercise", "why"]) byId(id).hidden = id !== view;
  byId("rung-sheets").hidden = byId("rules").hidden = view !== "exercise";
  const tab = view === "exercise" ? (task.lesson ? "lesson" : "drill") : view;
  for (const name of ["crack", "lesson", "drill", "why"]) byId(`to-${name}`).setAttribute("aria-pressed", name === tab);
  setText(byId("news"), news);
  news = "";
  if (byId("notice").textContent === GIVEN_BACK) setText(byId("notice"), "");
  if (view === "crack") openCrack(seed ?? anySeed());
  if (view === "why") openWhy(seed ?? anySeed());
}

/** A new learner begins with the code to crack, before any page has told them the rule. */
function resume() {
  const rules = `${rulesInForce.name} ${rulesInForce.details}`;
  const earlier = recalled().rules;
  if (earlier && earlier !== rules) {
    remember({ pages: {}, rung: null, lessonRung: null, unanswered: null, crack: null });
    news = "The rules have been changed on the stage, so this begins again.";
  }
  remember({ rules });
  const { view = isCourse ? "exercise" : "crack", rung, drill, unanswered } = recalled();
  if (view !== "exercise") show(view);
  // A reload comes back to the same cards and coin, and does not forget the hints.
  else if (drill) send("deal", { rung, drill, seed, ...unanswered });
  else openLesson(isCourse ? rulesInForce.hand_size : rung, { hints: unanswered?.hints });
}

function workedStep({ title, picture, text }) {
  return element("li", {}, element("h2", {}, title), diagram(picture), element("p", {}, text));
}

const deal = (fields = {}) => send("deal", { rung: task.rung, drill: task.drill, seed, ...fields });
const openLesson = (rung, fields) => send("lesson", { rung, page: recalled().pages?.[rung], attempt: recalled().attempt, role: isCourse ? "assistant" : null, ...fields });
const turnTo = (page) => openLesson(task.rung, { page });
const nextRung = () => task.ladder.find(({ cards }) => cards > task.rung)?.cards;
const endsLesson = () => task.lesson && task.lesson.page === task.lesson.pages;

function goOn() {
  if (!task.lesson) deal();
  else if (!endsLesson()) turnTo(task.lesson.page + 1);
  else if (isCourse) deal();
  else if (nextRung()) openLesson(nextRung());
  else show("why");
}

function drawLadder(ladder) {
  const climb = (rung) => (task.lesson ? openLesson(rung) : deal({ rung }));
  const step = ({ cards, learnt }) =>
    element("button", { "data-rung": cards, "aria-pressed": String(cards === task.rung), onclick: () => climb(cards) }, `${learnt ? "✓ " : ""}${cards} cards`);
  const focused = document.activeElement.dataset.rung;
  byId("ladder").replaceChildren(...(ladder.length > 1 ? ladder.map(step) : []));
  document.querySelector(`[data-rung="${focused}"]`)?.focus();
}

function drawCrib({ deck, assistant, magician, pictures }) {
  const part = (title, rules) => element("div", { class: title }, element("h2", {}, `The ${title}`), element("ol", {}, ...rules.map((rule) => element("li", {}, rule))));
  const drawn = pictures.map((picture) => element("div", { class: "picture" }, diagram(picture)));
  byId("crib").replaceChildren(element("p", {}, deck), part("assistant", assistant), part("magician", magician), ...drawn);
}

/** `next` is "answering", "picking", "right" or "wrong". */
function setPhase(next) {
  phase = next;
  const asking = phase === "answering" || phase === "picking";
  const byCamera = phase === "answering" && task.is_a_hand && hasCamera;
  const hadFocus = document.activeElement;
  for (const id of ["illustration", "example", "picture", "given", "work", "typing", "hints"]) byId(id).hidden = !asking;
  byId("example").hidden ||= !task.lesson?.example.length;
  byId("typing").hidden ||= byCamera;
  byId("table").hidden = !byCamera;
  if (byId("places")) byId("places").hidden = byCamera;
  byId("hint").hidden = phase !== "answering" || byId("hints").children.length >= task.hints;
  byId("camera").hidden = phase !== "answering" || !task.is_a_hand || hasCamera;
  byId("again").hidden = phase !== "wrong";
  setText(byId("again"), endsLesson() ? "Try another hand" : "Try this again");
  byId("back").hidden = !task.lesson || task.lesson.page === 1;
  byId("pick").hidden = Boolean(task.lesson) || phase === "picking";
  const onward = endsLesson() && !isCourse ? (nextRung() ? `On to ${nextRung()} cards` : "On to why it works") : "Next";
  setText(byId("next"), !task.lesson ? "Deal another" : phase === "right" ? onward : "Skip");
  byId("next").classList.toggle("primary", phase === "right");
  setText(byId("refusal"), "");
  // The focus moves only if what held it has gone, or has done its work.
  const lost = !hadFocus.offsetParent || hadFocus === byId("next");
  if (lost) byId({ right: "next", wrong: "again" }[phase] ?? (byCamera ? "use-table" : "typed")).focus({ preventScroll: true });
}

function ask() {
  setText(byId("task"), task.ask);
  byId("picture").replaceChildren(...(task.picture ? [diagram(task.picture)] : []));
  byId("given").replaceChildren(...task.shown.map((card) => captioned(card, card === task.start ? "start here" : null, card === task.start)));
  for (const id of ["mark", "steps"]) byId(id).replaceChildren();
  setTask(task, (answer) => send("answer", { ...answer, was_away: wasAway() }));
  setPhase("answering");
}

function drawHints(hints) {
  const { unanswered } = recalled();
  remember({ unanswered: unanswered && { ...unanswered, hints: hints.length } });
  byId("hints").replaceChildren(...hints.map((hint) => element("li", {}, hint)));
}

function receiveTask(next) {
  task = next;
  const { lesson, drill, rung } = task;
  const unanswered = { row: task.row, ...(task.is_a_hand && { hand: task.choices }) };
  remember({ rung, drill, unanswered, ...(lesson && { lessonRung: rung, pages: { ...recalled().pages, [rung]: lesson.page } }) });
  show("exercise");
  startTiming();
  setText(byId("rules"), `This page teaches the rules that the show is using: ${rulesInForce.name}. ${lesson ? "" : task.details}`);
  byId("illustration").replaceChildren(...(lesson?.picture ? [diagram(lesson.picture)] : []));
  byId("lesson-head").hidden = !lesson;
  byId("drill-head").hidden = Boolean(lesson);
  // A whole hand has many steps, which would push the task off the screen.
  byId("example").open = !endsLesson();
  byId("example-steps").replaceChildren(...(lesson?.example ?? []).map(workedStep));
  setText(byId("place"), lesson ? `The ${rung}-card trick: step ${lesson.page} of ${lesson.pages}` : "");
  setText(byId("title"), lesson?.title ?? "");
  setText(byId("teaching"), lesson?.text ?? "");
  setText(byId("summary"), task.summary ?? "");
  byId("drill").replaceChildren(...Object.entries(task.drills).map(([value, title]) => element("option", { value, selected: value === drill }, title)));
  setText(byId("rung-name"), `the ${rung}-card trick`);
  for (const link of byId("rung-sheets").querySelectorAll("a")) link.href = `/${link.dataset.sheet}.pdf?rung=${rung}&paper=${paper}`;
  byId("course-sheet").href = `/crib.pdf?rung=${rung}&paper=${paper}`;
  drawHints(task.hints_given);
  drawCourse(task);
  drawLadder(task.ladder);
  drawCrib(task.crib);
  ask();
  scrollTo(0, 0);
}

function pickOwnCards() {
  setText(byId("task"), `Pick a hand of ${task.rung} cards, and I will set the task with them.`);
  for (const id of ["picture", "given", "mark", "steps", "hints"]) byId(id).replaceChildren();
  setTask({ choices: task.deck, places: task.rung }, ({ cards, typed }) => deal(typed ? { typed } : { hand: cards }));
  setPhase("picking");
}

function showMark({ right, message, picture, steps, cards, summary, ladder, hints, is_unaided: isUnaided }) {
  markedAt = performance.now();
  // The tick is not earned by copying the correction.
  remember({ unanswered: null, ...(endsLesson() && !right && { attempt: (recalled().attempt ?? 0) + 1 }) });
  // From now on the hints lead to the answer that this gives.
  task.hints = hints;
  byId("hints").replaceChildren();
  const yours = !right && !task.asks_number && element("div", { id: "yours" }, element("span", {}, "You chose"), ...cards.map((card) => captioned(card)));
  const finished = right && endsLesson() && element("p", { class: "finished" }, `You can do the ${task.rung}-card trick! Teach a friend the other part, and try it with real cards. ${task.crib.deck}`);
  const parts = [element("p", { class: right ? "right" : "wrong" }, message), yours, yours && element("p", { class: "aside label" }, "The right way:"), element("div", { class: "picture" }, diagram(picture)), finished];
  byId("mark").replaceChildren(...parts.filter(Boolean));
  byId("steps").replaceChildren(...steps.map(workedStep));
  setText(byId("summary"), summary);
  drawLadder((task.ladder = ladder));
  setPhase(right ? "right" : "wrong");
  byId("mark").scrollIntoView({ block: "nearest" });
  if (right && isUnaided && task.is_a_hand) countRow(task, send);
}

function endButton([card, side]) {
  function choose() {
    send("table", { first: [card], was_away: wasAway() });
    send("set", { name: "start", value: side });
  }
  return element("button", { class: "primary", onclick: choose }, badge(card), " is first");
}

function drawTable({ start, mirrored, ends, words }) {
  byId("first-end").className = mirrored ? (OPPOSITE[start] ?? start) : start;
  byId("first-end").hidden = !start;
  const isNewQuestion = ends && !byId("ends").hasChildNodes();
  redraw(byId("ends"), ends, () => ends?.map(endButton) ?? []);
  if (isNewQuestion) byId("ends").scrollIntoView({ block: "nearest" });
  byId("use-table").hidden = Boolean(ends);
  setText(byId("table-words"), words);
}

const send = connect("/socket?role=practice", {
  open() {
    rulesInForce = null;
    setText(byId("notice"), "");
  },
  state({ rules, table, learners }) {
    if (table) drawTable(table);
    if (Boolean(table) !== hasCamera) {
      hasCamera = Boolean(table);
      byId("mode").hidden = !hasCamera;
      setText(byId("notice"), hasCamera ? "" : GIVEN_BACK);
      if (task) setPhase(phase);
    }
    // A task that was set under other rules is of no use.
    const changed = JSON.stringify(rules) !== JSON.stringify(rulesInForce);
    // The learner may have been renamed or removed in another tab.
    const hasGone = !learners.includes(lastLearner()) && learners.join() !== knownLearners;
    [rulesInForce, knownLearners] = [rules, learners.join()];
    drawLearners(learners);
    if (changed || hasGone) send("return", { name: lastLearner() });
  },
  learner(next) {
    news = receiveLearner(next);
    task = null;
    setText(byId("notice"), "");
    resume();
  },
  task: receiveTask,
  mark: showMark,
  hints({ hints }) {
    drawHints(hints);
    setPhase("answering");
  },
  error({ message }) {
    keepLearner();
    const place = byId(byId("exercise").hidden ? "news" : "refusal");
    setText(place, message);
    place.scrollIntoView({ block: "nearest" });
  },
  close: () => setText(byId("notice"), STOPPED),
});

const actions = {
  back: () => turnTo(task.lesson.page - 1),
  next: goOn,
  again: () => (endsLesson() ? turnTo(task.lesson.page) : ask()),
  pick: pickOwnCards,
  hint: () => send("hint"),
  "use-table": () => send("table", { was_away: wasAway() }),
  camera: () => send("practice"),
};
for (const [id, act] of Object.entries(actions)) {
  // A button may come up under the second half of a double click, or of a held key.
  byId(id).onclick = (event) => task && event.detail < 2 && performance.now() - markedAt > DOUBLE_CLICK_MS && act();
}
document.body.classList.toggle("course", isCourse);
byId("course-skip").onclick = () => deal();
byId("leave-mode").onclick = () => send("perform");
byId("to-crack").onclick = () => show("crack");
byId("to-why").onclick = () => show("why");
byId("to-lesson").onclick = byId("crack-done").onclick = () => (task?.lesson ? show("exercise") : openLesson(recalled().lessonRung));
byId("to-drill").onclick = byId("why-done").onclick = () => (task?.drill ? show("exercise") : send("deal", { rung: recalled().rung, seed }));
for (const link of byId("stage-sheets").querySelectorAll("a")) link.href = `/${link.dataset.sheet}.pdf?paper=${paper}`;
startLearners(send);
byId("drill").onchange = ({ target }) => deal({ drill: target.value });
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  submitTask();
};
keepFresh(byId("live"), "/live.jpg", 150);
