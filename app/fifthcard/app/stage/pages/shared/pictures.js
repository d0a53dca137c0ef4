async function fetchPicture(address) {
  const response = await fetch(address);
  return response.status === 200 ? createImageBitmap(await response.blob()) : null;
}

/** To set a canvas's size makes it anew, so that is done only when the size changes. */
export function paint(canvas, picture, width = picture.width, height = picture.height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(picture, 0, 0, width, height);
}

/**
 * Keeps a canvas fresh while it can be seen, asking for the next picture only once the last has come.
 * An image would flicker in WebKit, which blanks it between one picture and the next.
 * The server is not asked while `ownPicture` gives the page's own copy.
 */
export async function keepFresh(canvas, address, everyMs, ownPicture = () => null) {
  for (;;) {
    if (!document.hidden && canvas.parentElement.offsetParent) {
      const picture = ownPicture() ?? (await fetchPicture(address).catch(() => null));
      canvas.hidden = !picture;
      if (picture) paint(canvas, picture);
      picture?.close?.();
    }
    await new Promise((resolve) => setTimeout(resolve, everyMs));
  }
}
