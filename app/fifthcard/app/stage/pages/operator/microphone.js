// Cuts what the microphone hears into phrases, at the pauses.
const LEAST_SPEECH = 0.015;
const OVER_THE_ROOM = 4;
const PAUSE_S = 0.6;
const MARGIN_S = 0.12;
const SHORTEST_S = 0.2;
const LONGEST_S = 10;
const ROOM_REMEMBERED_S = 3;
const PEAK = 29000;

const levelOf = (block) => Math.sqrt(block.reduce((sum, sample) => sum + sample * sample, 0) / block.length);

function asLoudAsTheOthers(blocks) {
  const samples = blocks.flatMap((block) => [...block]);
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return Int16Array.from(samples, (sample) => (sample * PEAK) / peak);
}

function phrases(blocksASecond, heard, metered) {
  const blocksIn = (seconds) => Math.round(seconds * blocksASecond);
  const levels = [];
  let [blocks, level, loud, quiet] = [[], 0, 0, 0];
  return (block) => {
    level = levels.length ? 0.9 * level + 0.1 * levelOf(block) : levelOf(block);
    // The room is as loud as the quietest moment lately, once the microphone has started.
    levels.push(level);
    if (levels.length > blocksIn(ROOM_REMEMBERED_S)) levels.shift();
    const speech = level > Math.max(LEAST_SPEECH, OVER_THE_ROOM * Math.min(...levels.slice(blocksIn(MARGIN_S))));
    metered(level);
    blocks.push(block);
    [loud, quiet] = speech ? [loud + 1, 0] : [loud, quiet + 1];
    if (!loud) blocks = blocks.slice(-blocksIn(MARGIN_S));
    if (!loud || (quiet < blocksIn(PAUSE_S) && blocks.length < blocksIn(LONGEST_S))) return;
    if (loud >= blocksIn(SHORTEST_S)) heard(asLoudAsTheOthers(blocks.slice(0, blocks.length - Math.max(quiet - blocksIn(MARGIN_S), 0))));
    [blocks, loud] = [[], 0];
  };
}

/** Calls `heard` with each phrase's 16-bit samples and their rate. Resolves to a function that stops it. */
export async function listen(heard, metered) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: false, noiseSuppression: false, autoGainControl: false } });
  const context = new AudioContext();
  await context.audioWorklet.addModule("/operator/microphone-worklet.js");
  const tap = new AudioWorkletNode(context, "microphone", { channelCount: 1, channelCountMode: "explicit" });
  const take = phrases(context.sampleRate / 128, (samples) => heard(samples, context.sampleRate), metered);
  tap.port.onmessage = ({ data }) => take(data);
  context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
  return () => {
    tap.port.onmessage = null;
    stream.getTracks().forEach((track) => track.stop());
    context.close();
  };
}
