// Draws the pictures of an explanation. They arrive fully worked out: no rule of the trick lives here.
import { badge, captioned, face, letterOf } from "./cards.js";
import { element, shape } from "./dom.js";

let clocks = 0;

function cards({ cards: shown, marked, captions, working }) {
  const figures = shown.map((card, slot) => captioned(card, captions[slot], !marked.length || marked.includes(card)));
  const row = element("div", { class: "diagram-cards" }, ...figures);
  return working ? element("div", { class: "diagram-sum" }, row, element("p", {}, working)) : row;
}

function groups({ groups: all, chosen, marked }) {
  const tiles = all.map(({ number, cards: members }) => {
    const figure = (card) => element("span", { class: marked.includes(card) && "marked" }, face(card), typeof card === "string" && badge(card));
    return element("div", { class: number === chosen ? "order marked" : "order" }, element("strong", {}, String(number)), element("div", {}, ...members.map(figure)));
  });
  const node = element("div", { class: "diagram-orders diagram-groups" }, ...tiles);
  node.style.setProperty("--cards", Math.max(...all.map((group) => group.cards.length)));
  return node;
}

function clock({ ranks, direction, lit, path, from, to, captions }) {
  const at = (hour, radius) => {
    const angle = (2 * Math.PI * hour) / ranks.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  const place = (rank, radius) => at(ranks.indexOf(rank) + 1, radius);
  const dial = ranks.map((rank) => {
    const [x, y] = place(rank, 84);
    const end = rank === path[0] || lit.includes(rank) ? "from" : rank === path.at(-1) ? "to" : path.includes(rank) ? "passed" : "";
    return shape("g", { class: `rank ${end}`, transform: `translate(${x} ${y})` }, shape("circle", { r: 14.5 }), shape("text", {}, letterOf(rank)));
  });
  const counts = path.slice(1).map((rank, step) => {
    const [x, y] = place(rank, 47);
    return shape("text", { class: "count", x, y }, String(step + 1));
  });
  const id = `arrow-${(clocks += 1)}`;
  const arrow = shape("marker", { id, viewBox: "-5 -5 10 10", orient: "auto", markerWidth: 4, markerHeight: 4 }, shape("path", { d: "M-4-4 5 0-4 4Z" }));
  // With no path, the arrow only shows which way to count.
  const [start, hours, radius] = path.length ? [ranks.indexOf(path[0]) + 1, path.length - 1, 62] : [(-direction * ranks.length) / 4, ranks.length / 2, 42];
  const arc = Array.from({ length: 25 }, (_, part) => at(start + (direction * hours * part) / 24, radius));
  const way = shape("polyline", { points: arc.join(" "), "marker-end": `url(#${id})` });
  const label = (path.length ? path : ranks).map(letterOf).join(", ");
  const drawing = shape("svg", { viewBox: "-100 -100 200 200", role: "img", "aria-label": label }, arrow, shape("circle", { class: "rim", r: 84 }), way, ...dial, ...counts);
  return element("div", { class: "diagram-clock" }, from && captioned(from, captions[0], true), drawing, to && captioned(to, captions[1], true));
}

function trick({ row, hidden }) {
  const figures = row.map((card, slot) => captioned(card, slot ? null : "first", true));
  return element("div", { class: "diagram-cards diagram-trick" }, ...figures, captioned(hidden, "hidden", true));
}

function table({ caption, entries }) {
  const entry = ([sent, order]) => element("span", {}, element("b", {}, sent), order);
  return element("div", { class: "diagram-table" }, element("p", {}, caption), ...entries.map(entry));
}

function orders({ orders: all, chosen }) {
  const tiles = all.map(({ cards: three, word, digits, steps }) =>
    element(
      "div",
      { class: steps === chosen ? "order marked" : chosen ? "order" : "order plain" },
      element("strong", {}, String(steps)),
      element("div", {}, ...three.map((card) => element("span", {}, face(card), badge(card)))),
      element("small", {}, word, digits.length > 2 && element("span", { class: "digits" }, ` (${digits})`)),
    ),
  );
  return element("div", { class: "diagram-orders" }, ...tiles);
}

export const diagram = (picture) => ({ cards, clock, groups, orders, trick, table })[picture.kind](picture);
