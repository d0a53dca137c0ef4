// A photo dropped on the operator's page, or chosen there.
import { byId } from "./dom.js";

const LARGEST_UPLOAD = 50_000_000;

async function verdictOn(file) {
  if (file.size > LARGEST_UPLOAD) return { message: "That file is over 50 MB. Save a smaller copy of the photo." };
  const answer = fetch("/photo", { method: "POST", body: file }).then((response) => response.json());
  return answer.catch(() => ({ message: "The photo could not be sent. Is fifthcard still running?" }));
}

export function acceptPhotos(send) {
  async function show(file) {
    if (!file) return;
    const { message, picture, hidden, row } = await verdictOn(file);
    byId("photo-name").textContent = file.name;
    byId("photo-message").textContent = message;
    byId("photo-picture").hidden = !picture;
    if (picture) byId("photo-picture").src = picture;
    byId("photo-stage").hidden = hidden == null;
    byId("photo-stage").onclick = () => send("enter", { row });
    byId("photo").showModal();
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
