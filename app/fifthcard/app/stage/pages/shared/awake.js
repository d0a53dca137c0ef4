/** Keeps the screen on while this page can be seen. The browser lets go whenever it is hidden. */
export function stayAwake() {
  let lock = null;
  async function request() {
    if (!document.hidden && (lock?.released ?? true)) lock = await navigator.wakeLock?.request("screen").catch(() => null);
  }
  // Safari grants it only after a gesture.
  for (const chance of ["visibilitychange", "click", "keydown"]) document.addEventListener(chance, request);
  request();
}
