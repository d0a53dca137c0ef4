// The live picture: outlines over it, and the table region dragged on it.
import { lentFrame } from "../shared/camera.js";
import { byId, redraw, shape } from "../shared/dom.js";
import { keepFresh } from "../shared/pictures.js";

const SMALLEST_REGION = 0.06;
const percent = (share) => `${100 * share}%`;

function placeRegion([left, top, right, bottom]) {
  Object.assign(byId("region").style, { left: percent(left), top: percent(top), width: percent(right - left), height: percent(bottom - top) });
}

/** `mark` is written under a card of the row. It is null for a card that is no part of the row. */
function outline({ card, doubt, corners }, mark, size) {
  const x = corners.reduce((sum, corner) => sum + corner[0], 0) / 4;
  const ys = corners.map((corner) => corner[1]);
  return shape(
    "g",
    { class: card == null ? "doubted" : mark === null ? "left-over" : "trusted", "font-size": size },
    shape("polygon", { points: corners.join(" ") }),
    shape("text", { x, y: Math.max(Math.min(...ys) - size / 3, size) }, String(card ?? doubt)),
    Boolean(mark) && shape("text", { class: "first", x, y: Math.max(...ys) + size }, mark),
  );
}

function fifthPlace(corners, size) {
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4);
  return shape("g", { class: "fifth-place", "font-size": size }, shape("polygon", { points: corners.join(" ") }), shape("text", { x, y: y + size / 3 }, "fifth"));
}

let dragFrom = null;
let isDemo = false;

export function drawViewfinder({ cards, others, backs, fifth_places: fifthPlaces, watched, region, start, ends, mode }) {
  isDemo = mode === "demo";
  if (!dragFrom) placeRegion(region);
  byId("region").hidden = !watched;
  if (!watched) return;
  byId("outlines").setAttribute("viewBox", `0 0 ${watched.join(" ")}`);
  const size = watched[0] / (region[2] - region[0]) / 30;
  const markOf = (card, place) => (ends.includes(card) ? `▲ ${ends.indexOf(card) + 1}` : start && place === 0 ? "▲ first" : "");
  redraw(byId("outlines"), [cards, others, backs, fifthPlaces, start, ends], () => [
    ...fifthPlaces.map((corners) => fifthPlace(corners, size)),
    ...backs.map((corners) => outline({ card: "back", corners }, null, size)),
    ...others.map((seen) => outline(seen, null, size)),
    ...cards.map((seen, place) => outline(seen, markOf(seen.card, place), size)),
  ]);
}

export function startViewfinder(saveRegion) {
  const frame = byId("viewfinder");
  const pointOf = (event) => {
    const box = frame.getBoundingClientRect();
    const share = (value) => Math.round(1000 * Math.min(Math.max(value, 0), 1)) / 1000;
    return [share((event.clientX - box.left) / box.width), share((event.clientY - box.top) / box.height)];
  };
  const regionTo = ([x, y]) => [Math.min(x, dragFrom[0]), Math.min(y, dragFrom[1]), Math.max(x, dragFrom[0]), Math.max(y, dragFrom[1])];

  frame.addEventListener("pointerdown", (event) => {
    if (!frame.classList.contains("choosing")) return;
    dragFrom = pointOf(event);
    frame.setPointerCapture(event.pointerId);
  });
  frame.addEventListener("pointermove", (event) => dragFrom && placeRegion(regionTo(pointOf(event))));
  frame.addEventListener("pointerup", (event) => {
    if (!dragFrom) return;
    const region = regionTo(pointOf(event));
    dragFrom = null;
    if (Math.min(region[2] - region[0], region[3] - region[1]) >= SMALLEST_REGION) saveRegion(region);
  });
  keepFresh(byId("live"), "/live.jpg", 100, () => (isDemo ? null : lentFrame()));
}
