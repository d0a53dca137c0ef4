// With one screen, the other page is shown in a frame over this one, which keeps the camera and the sound.
import { byId, element } from "./dom.js";

export const isFramed = window !== top;
export const showsOtherPage = () => Boolean(byId("other-page"));

/** Whether the audience's page has been in this window, so that the audience may be looking at it. */
export const isShared = () => Boolean(sessionStorage.isShared);

export function swapPages(address, title) {
  const frame = isFramed ? frameElement : byId("other-page");
  sessionStorage.isShared = "yes";
  sessionStorage.onTop = frame ? "" : address;
  if (frame) {
    top.focus();
    frame.remove();
  } else {
    document.body.append(element("iframe", { id: "other-page", src: address, title, onload: ({ target }) => target.contentWindow.focus() }));
  }
}

/** After a reload, the page that was in view comes back. */
export function swapBack(address, title) {
  if (!isFramed && sessionStorage.onTop === address) swapPages(address, title);
}

const root = top.document.documentElement;
const wantFullScreen = (isWanted) => root.toggleAttribute("data-wants-full-screen", isWanted);

/** Esc is one of the show's keys, and a clicker sends it. Chromium lets a page have it in one way, and the others in another. */
export function fillScreen() {
  wantFullScreen(true);
  root.requestFullscreen?.({ keyboardLock: "browser" }).catch(() => null);
  top.navigator.keyboard?.lock?.(["Escape"]).catch(() => null);
}

export function toggleFullScreen() {
  if (!top.document.fullscreenElement) return fillScreen();
  wantFullScreen(false);
  top.document.exitFullscreen();
}

/** In a browser that keeps Esc to itself, the next key fills the screen again. To hold Esc down is to leave on purpose. */
export function stayInFullScreen() {
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && top.document.fullscreenElement) {
      event.preventDefault();
      wantFullScreen(!event.repeat);
      document.querySelector("dialog[open]")?.close();
    } else if (!top.document.fullscreenElement && root.hasAttribute("data-wants-full-screen") && !/^(f|escape)$/i.test(event.key)) {
      fillScreen();
    }
  });
}
