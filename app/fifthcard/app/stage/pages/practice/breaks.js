// Notices when the learner has been away, so that the time is not taken for thinking.
const IDLE_MS = 60_000;

let activeAt = performance.now();
let away = false;

for (const sign of ["pointermove", "pointerdown", "keydown", "wheel"]) {
  addEventListener(sign, () => {
    away ||= performance.now() - activeAt > IDLE_MS;
    activeAt = performance.now();
  }, true);
}
document.addEventListener("visibilitychange", () => (away = true));

export const wasAway = () => away;
export const startTiming = () => ([away, activeAt] = [document.hidden, performance.now()]);
