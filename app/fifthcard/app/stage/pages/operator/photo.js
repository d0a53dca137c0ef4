// A photo dropped on the operator's page, or chosen there.
import { byId } from "../shared/dom.js";
import { isShared } from "../shared/screen.js";

const LARGEST_UPLOAD = 50_000_000;
const OPPOSITE = { left: "right", right: "left", top: "bottom", bottom: "top" };

async function verdictOn(file, start) {
  if (file.size > LARGEST_UPLOAD) return { message: "That file is over 50 MB. Save a smaller copy of the photo." };
  const answer = fetch(`/photo?start=${start}${isShared() ? "&is-seen" : ""}`, { method: "POST", body: file }).then((response) => response.json());
  return answer.catch(() => ({ message: "The photo could not be sent. Is fifthcard still running?" }));
}

export function acceptPhotos(send) {
  async function show(file, start = "left") {
    if (!file) return;
    const { message, picture, row = [] } = await verdictOn(file, start);
    byId("photo-name").textContent = file.name;
    byId("photo-message").textContent = message;
    byId("photo-picture").hidden = byId("photo-direction").hidden = !picture;
    if (picture) byId("photo-picture").src = picture;
    byId("photo-start").value = start;
    byId("photo-start").onchange = ({ target }) => show(file, target.value);
    byId("photo-reverse").onclick = () => show(file, OPPOSITE[start]);
    byId("photo-stage").hidden = !row.length;
    byId("photo-stage").onclick = () => send("enter", { row });
    if (!byId("photo").open) byId("photo").showModal();
    byId(row.length ? "photo-stage" : "photo-close").focus();
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    show(event.dataTransfer.files[0]);
  });
  byId("photo-choose").onclick = () => byId("photo-file").click();
  byId("photo-file").onchange = ({ target }) => {
    show(target.files[0]);
    target.value = "";
  };
}
