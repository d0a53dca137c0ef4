// With one screen, the other page is shown in a frame over this one, which keeps the camera and the sound.
import { byId, element } from "./dom.js";

export const isFramed = window !== top;
export const showsOtherPage = () => Boolean(byId("other-page"));

export function swapPages(address, title) {
  const frame = isFramed ? frameElement : byId("other-page");
  if (frame) {
    top.focus();
    frame.remove();
  } else {
    document.body.append(element("iframe", { id: "other-page", src: address, title, onload: ({ target }) => target.contentWindow.focus() }));
  }
}

export const fillScreen = () => top.document.documentElement.requestFullscreen?.().catch(() => null);
export const toggleFullScreen = () => (top.document.fullscreenElement ? top.document.exitFullscreen() : fillScreen());
