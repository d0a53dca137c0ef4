/** Keeps an image fresh while it can be seen, asking for the next picture only once the last has come. */
export async function keepFresh(image, address, everyMs) {
  for (;;) {
    if (!document.hidden && image.parentElement.offsetParent) {
      const picture = await fetch(address).then((response) => response.blob()).catch(() => null);
      const old = image.src;
      image.hidden = !picture?.size;
      if (picture?.size) {
        image.src = URL.createObjectURL(picture);
        await image.decode().catch(() => null);
        URL.revokeObjectURL(old);
      }
    }
    await new Promise((resolve) => setTimeout(resolve, everyMs));
  }
}
