// Draws the pictures of an explanation. They arrive fully worked out: no rule of the trick lives here.
import { badge, captioned, face } from "./cards.js";
import { element, shape } from "./dom.js";

function cards({ cards: shown, marked, captions }) {
  const figures = shown.map((card, slot) => captioned(card, captions[slot], !marked.length || marked.includes(card)));
  return element("div", { class: "diagram-cards" }, ...figures);
}

function clock({ ranks, path, from, to, captions }) {
  const place = (rank, radius) => {
    const angle = (2 * Math.PI * (ranks.indexOf(rank) + 1)) / ranks.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  const dial = ranks.map((rank) => {
    const [x, y] = place(rank, 84);
    const end = rank === path[0] ? "from" : rank === path.at(-1) ? "to" : path.includes(rank) ? "passed" : "";
    return shape("g", { class: `rank ${end}`, transform: `translate(${x} ${y})` }, shape("circle", { r: 14.5 }), shape("text", {}, rank));
  });
  const counts = path.slice(1).map((rank, step) => {
    const [x, y] = place(rank, 47);
    return shape("text", { class: "count", x, y }, String(step + 1));
  });
  const arrow = shape("marker", { id: "arrow", viewBox: "-5 -5 10 10", orient: "auto", markerWidth: 4, markerHeight: 4 }, shape("path", { d: "M-4-4 5 0-4 4Z" }));
  const way = shape("polyline", { points: path.map((rank) => place(rank, 62)).join(" "), "marker-end": "url(#arrow)" });
  const drawing = shape("svg", { viewBox: "-100 -100 200 200", role: "img", "aria-label": path.join(", ") }, arrow, shape("circle", { class: "rim", r: 84 }), way, ...dial, ...counts);
  return element("div", { class: "diagram-clock" }, captioned(from, captions[0], true), drawing, captioned(to, captions[1], true));
}

function orders({ orders: all, chosen }) {
  const tiles = all.map(({ cards: three, word, steps }) =>
    element(
      "div",
      { class: steps === chosen ? "order marked" : "order" },
      element("strong", {}, String(steps)),
      element("div", {}, ...three.map((card) => element("span", {}, face(card), badge(card)))),
      element("small", {}, word),
    ),
  );
  return element("div", { class: "diagram-orders" }, ...tiles);
}

export const diagram = (picture) => ({ cards, clock, orders })[picture.kind](picture);
