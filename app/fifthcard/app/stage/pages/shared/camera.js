// Lends this page's camera to the server, which asks for each frame. No frame waits on a timer, as those
// are slowed in a hidden page.
import { connect } from "./link.js";
import { paint } from "./pictures.js";
import { showsOtherPage } from "./screen.js";

const LARGEST = { long: 1920, short: 1080 };
const LISTING_MS = 300;
const FRESH_MS = 500;
const MUTED_MS = 2000;
const PROBLEMS = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing", OverconstrainedError: "missing" };

const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
const canvas = document.createElement("canvas");
let track = null;
let opening = false;
let needed = false;
let problem = null;
let cameras = [];
let listing = null;
let wasAllowed = false;
let grabbedAt = -Infinity;
let liveAt = -Infinity;

/** Resolves to whether the list is up to date. Firefox gives none until the page has the focus. */
function listCameras() {
  listing ??= navigator.mediaDevices.enumerateDevices().then((devices) => {
    cameras = devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId, label }) => ({ id: deviceId, label }));
    return true;
  }).catch(() => false).finally(() => (listing = null));
  return Promise.race([listing, new Promise((resolve) => setTimeout(resolve, LISTING_MS, false))]);
}

function knownCameras() {
  const id = track?.getSettings().deviceId;
  return !track || cameras.some((camera) => camera.id === id && camera.label) ? cameras : [...cameras, { id, label: track.label }];
}

/** Firefox and Safari may say "granted" and still ask, but then they withhold the cameras' names. */
async function opensUnasked() {
  const permission = await navigator.permissions?.query({ name: "camera" }).catch(() => null);
  return permission?.state === "granted" && cameras.some(({ label }) => label);
}

function release() {
  track?.stop();
  track = video.srcObject = null;
}

async function open(deviceId) {
  opening = true;
  try {
    const stream = await navigator.mediaDevices.getUserMedia({
      // With a height too, a 4:3 camera would be cropped.
      video: { width: 1280, frameRate: 15, deviceId },
    });
    await listCameras();
    [track] = stream.getVideoTracks();
    video.srcObject = stream;
    video.play().catch(() => null);
    [problem, liveAt] = [null, performance.now()];
    if (!needed) release();
  } catch (error) {
    problem = PROBLEMS[error.name] ?? "busy";
  }
  opening = false;
}

function grab() {
  const { videoWidth: width, videoHeight: height } = video;
  const zoom = Math.min(1, LARGEST.long / Math.max(width, height), LARGEST.short / Math.min(width, height));
  paint(canvas, video, Math.floor(width * zoom), Math.floor(height * zoom));
  grabbedAt = performance.now();
  // toBlob falls to one a second in a hidden page.
  return { id: track.getSettings().deviceId, jpeg: canvas.toDataURL("image/jpeg", 0.85).split(",")[1] };
}

/** The frame that this page last lent, while it is the one that lends them. */
export const lentFrame = () => (needed && performance.now() - grabbedAt < FRESH_MS ? canvas : null);

/** `id` is the device that the server wants: null for any, and one that is not listed if it has yet to learn them. */
async function answer(id, mayAsk) {
  if (!navigator.mediaDevices?.getUserMedia) return { problem: "unsupported" };
  if (!track?.muted || document.hidden) liveAt = performance.now();
  // A track that has ended would go on giving black frames. When another page takes the camera, Safari only mutes it, for good.
  if (track && (track.readyState === "ended" || performance.now() - liveAt > MUTED_MS || (id && id !== track.getSettings().deviceId))) release();
  if (id) localStorage.camera = id;
  if (track && !track.muted && video.videoWidth && id !== "") return grab();

  // Names are withheld until the user has allowed a camera.
  const allowed = (await listCameras()) && cameras.some(({ label }) => label);
  if (!track && !mayAsk && !(await opensUnasked())) return { problem: "unattended" };
  if (allowed && id !== null && !cameras.some((camera) => camera.id === id)) return { problem: "missing" };
  // With no names to go by, the last camera is tried before the default one, which may be busy.
  const deviceId = id === null ? undefined : allowed ? { exact: id } : localStorage.camera;
  // To ask again unbidden would nag, and gets a page blocked for good.
  if (!track && !opening && (problem !== "refused" || allowed !== wasAllowed)) open(deviceId);
  wasAllowed = allowed;
  return { problem: problem ?? (track?.muted ? "busy" : allowed || track ? "starting" : "asking") };
}

export function lendCamera(role) {
  const send = connect(`/camera?role=${role}`, {
    async frame({ id, may_ask: mayAsk }) {
      needed = true;
      const reply = await answer(id, mayAsk || showsOtherPage());
      send("frame", { ...reply, cameras: knownCameras() });
    },
    rest,
    close: rest,
  });
  function rest() {
    needed = false;
    release();
  }
  navigator.mediaDevices?.addEventListener("devicechange", listCameras);
  addEventListener("click", () => (problem = problem === "refused" ? null : problem));
}
