/** The pause before the lead-in. */
const BEAT_MS = 600;

// It can decode before the page is allowed to make a sound.
const decoder = new OfflineAudioContext(1, 1, 44100);
const clips = new Map();
let edition = null;
let leadInMs = 800;
let context = null;
let playing = [];
let turn = 0;

function load(name) {
  if (!clips.has(name)) {
    const sound = fetch(`/voice/${name}`)
      .then((response) => response.arrayBuffer())
      .then((bytes) => decoder.decodeAudioData(bytes));
    clips.set(name, sound);
    sound.catch(() => clips.delete(name));
  }
  return clips.get(name);
}

/** Forgets the clips once the act has changed. */
export function useEdition(latest) {
  if (latest === edition) return;
  edition = latest;
  clips.clear();
  load("lead-in").then(({ duration }) => (leadInMs = 1000 * duration), () => null);
}

/** The card turns over as the lead-in ends. */
export const suspenseMs = () => BEAT_MS + leadInMs;

/** A speaker goes to sleep in true silence, and swallows the next word. This is far too low and faint to hear. */
function humming(audio) {
  const hum = new OscillatorNode(audio, { frequency: 21 });
  hum.connect(new GainNode(audio, { gain: 0.0005 })).connect(audio.destination);
  hum.start();
  return audio;
}

export const canSpeak = () => context !== null;

/** Browsers allow this only in answer to a click or a key. Returns whether it was the first time. */
export function startSound() {
  if (!navigator.userActivation.isActive) return false;
  const isFirst = !context;
  context ??= humming(new AudioContext());
  // WebKit's starts suspended, and is suspended again by a call or by sleep.
  context.resume();
  return isFirst;
}

/** Some browsers count a click on the last page, if it led to this one. Calls `started` if this one does. */
export function resumeSound(started) {
  const trial = new AudioContext();
  trial.resume().then(() => {
    if (context) return trial.close();
    context = humming(trial);
    started();
  });
}

export function hush() {
  turn += 1;
  playing.forEach((source) => source.stop());
  playing = [];
}

export async function say({ clips: names, after_a_beat: afterABeat }) {
  hush();
  context.resume();
  const mine = turn;
  const wanted = context.currentTime + (afterABeat ? BEAT_MS / 1000 : 0);
  const sounds = (await Promise.all(names.map((name) => load(name).catch(() => null)))).filter(Boolean);
  if (mine !== turn) return;
  let at = Math.max(wanted, context.currentTime);
  playing = sounds.map((buffer) => {
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(at);
    at += buffer.duration;
    return source;
  });
}
