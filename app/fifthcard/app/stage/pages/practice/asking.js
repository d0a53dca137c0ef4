import { byId, setText } from "../shared/dom.js";

export const STOPPED = "fifthcard is not running. Start it again, and this page will come back by itself.";

/** Makes a function that fetches from one address, and draws only the answer to its latest question. */
export function asker(path, draw) {
  let latest = 0;
  return async (query) => {
    const mine = (latest += 1);
    const given = Object.entries(query).filter(([, value]) => value != null);
    const answer = await fetch(`${path}?${new URLSearchParams(given)}`).then((response) => response.json(), () => null);
    if (!answer) setText(byId("notice"), STOPPED);
    else if (mine === latest) draw(answer);
  };
}
