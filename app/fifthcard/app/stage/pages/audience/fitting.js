import { setText } from "../shared/dom.js";

const FONT = '700 100px "Playfair Display", Georgia, serif';
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: FONT });
const widthOf = (text) => Math.max(ruler.measureText(text).width / 100, 1);

/** Until then, text is measured in a stand-in. */
export const fontIsReady = document.fonts.load(FONT).catch(() => null);

/** An act's words may be of any length, so the styles are told how wide they are, in em. */
export function setFitted(node, text) {
  setText(node, text);
  const width = widthOf(text);
  node.style.setProperty("--width", width);
  node.style.setProperty("--root", Math.sqrt(width));
  const words = text.split(" ");
  const longerLine = (_, count) => Math.max(widthOf(words.slice(0, count).join(" ")), widthOf(words.slice(count).join(" ")));
  node.style.setProperty("--word", Math.max(...words.map(widthOf)));
  node.style.setProperty("--half", Math.min(...words.map(longerLine)));
}
