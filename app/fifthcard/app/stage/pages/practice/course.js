// The assistant's part alone, within the set-up. Three right rows lead back to it.
import { byId, setText } from "../shared/dom.js";
import { forget, isCourse, recalled, remember } from "./memory.js";

const ROWS_WANTED = 3;
const PRAISE_MS = 3000;

const rightRows = () => recalled().rightRows ?? [];

export function drawCourse({ lesson }) {
  if (!isCourse) return;
  const count = rightRows().length;
  setText(byId("course-progress"), lesson && !count ? "First a short lesson, and then three hands to lay." : count < ROWS_WANTED ? `Right rows: ${count} of ${ROWS_WANTED}. A row counts at the first try, with no hint.` : "✓ Three right rows. You are ready! Back to the set-up…");
  byId("course-skip").hidden = !lesson;
  byId("rules-box").open ||= !lesson;
  byId("actions").inert = count >= ROWS_WANTED;
}

/** The lesson's own hand counts once, however often it is laid. */
export function countRow(task, send) {
  if (!isCourse) return;
  remember({ rightRows: [...new Set([...rightRows(), [...task.choices].sort().join()])] });
  drawCourse(task);
  if (rightRows().length < ROWS_WANTED) return;
  byId("course").scrollIntoView();
  forget();
  setTimeout(() => send("set-up-camera"), PRAISE_MS);
}
