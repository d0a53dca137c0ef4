async function fetchPicture(address) {
  const response = await fetch(address);
  return response.status === 200 ? createImageBitmap(await response.blob()) : null;
}

/**
 * Keeps a canvas fresh while it can be seen, asking for the next picture only once the last has come.
 * An image would flicker in WebKit, which blanks it between one picture and the next.
 */
export async function keepFresh(canvas, address, everyMs) {
  for (;;) {
    if (!document.hidden && canvas.parentElement.offsetParent) {
      const picture = await fetchPicture(address).catch(() => null);
      canvas.hidden = !picture;
      if (picture) {
        Object.assign(canvas, { width: picture.width, height: picture.height });
        canvas.getContext("2d").drawImage(picture, 0, 0);
        picture.close();
      }
    }
    await new Promise((resolve) => setTimeout(resolve, everyMs));
  }
}
