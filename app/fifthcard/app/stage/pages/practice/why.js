// The pages of "Why it works". They arrive fully worked out: no number is computed here.
import { diagram } from "../shared/diagrams.js";
import { byId, element, setText } from "../shared/dom.js";
import { asker } from "./asking.js";
import { recalled, remember } from "./memory.js";

let topic = null;
let seed = 0;

function drawControls({ slider, buttons, value, page }, isAnotherPage) {
  byId("why-control").hidden = !slider;
  if (slider && isAnotherPage) {
    const [label, min, max] = slider;
    setText(byId("why-label"), label);
    Object.assign(byId("why-slider"), { min, max, value });
  }
  setText(byId("why-value"), String(value));
  const focused = [...byId("why-buttons").children].indexOf(document.activeElement);
  const button = ([label, next]) => element("button", { onclick: () => fetchTopic({ page, seed, value: next }) }, label);
  byId("why-buttons").replaceChildren(...Object.entries(buttons).map(button));
  byId("why-buttons").children[focused]?.focus();
}

const fetchTopic = asker("/why", (answer) => {
  const isAnotherPage = answer.page !== topic?.page;
  topic = answer;
  const { page, pages, title, text, ask, picture, table, marked, finding } = topic;
  remember({ why: page });
  for (const [id, words] of Object.entries({ place: `Why it works: page ${page} of ${pages}`, title, text, ask, finding })) setText(byId(`why-${id}`), words);
  drawControls(topic, isAnotherPage);
  byId("why-picture").replaceChildren(...(picture ? [diagram(picture)] : []));
  const line = (cells, number) => element("tr", { class: number === marked && "marked" }, ...cells.map((cell) => element(number ? "td" : "th", {}, cell)));
  byId("why-table").replaceChildren(...table.map(line));
  byId("why-finding").classList.toggle("wrong", !topic.is_sound);
  byId("why-back").hidden = page === 1;
  byId("why-next").hidden = page === pages;
  byId("why-done").hidden = page < pages;
  if (isAnotherPage) scrollTo(0, 0);
});

export function openWhy(pagesSeed) {
  [topic, seed] = [null, pagesSeed];
  fetchTopic({ page: recalled().why, seed });
}

byId("why-slider").oninput = ({ target }) => fetchTopic({ page: topic.page, seed, value: target.value });
byId("why-back").onclick = () => fetchTopic({ page: topic.page - 1, seed });
byId("why-next").onclick = () => fetchTopic({ page: topic.page + 1, seed });
