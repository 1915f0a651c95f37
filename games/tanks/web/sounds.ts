// Sounds are made here from noise and a falling tone, so that the page carries no recordings.
import { recall, remember } from "holmgang";

/** In hertz, both falling to a quarter: where the noise is cut off, and the tone. */
const SOUNDS = {
  shot: { seconds: 0.3, noise: 1800, tone: 130, loudness: 0.5 },
  launch: { seconds: 1.1, noise: 5000, tone: 0, loudness: 0.4 },
  clang: { seconds: 0.14, noise: 4500, tone: 900, loudness: 0.3 },
  hurt: { seconds: 0.45, noise: 900, tone: 90, loudness: 0.9 },
  blast: { seconds: 1.6, noise: 800, tone: 70, loudness: 1 },
};
const VOLUME = 0.35;

export type Sound = keyof typeof SOUNDS;

let muted = recall("muted") === "true";
let audio: { context: AudioContext; noise: AudioBuffer } | undefined;

export function switchSound(): void {
  muted = !muted;
  remember("muted", String(muted));
}

function openAudio() {
  const context = new AudioContext();
  const noise = context.createBuffer(1, 2 * context.sampleRate, context.sampleRate);
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
    0,
  );
  return { context, noise };
}

/** `nearness` runs from 0 to 1, and `side` from -1 on the left to 1. */
export function playSound(sound: Sound, nearness: number, side: number): void {
  // A browser lets a page be heard only once it has been used.
  if (muted || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= openAudio();
  const { context } = audio;
  if (context.state !== "running") {
    void context.resume();
    return;
  }
  const { seconds, noise, tone, loudness } = SOUNDS[sound];
  const end = context.currentTime + seconds;
  const fall = (parameter: AudioParam, from: number, share: number) =>
    parameter.setValueAtTime(from, context.currentTime).exponentialRampToValueAtTime(from * share, end);

  const gain = new GainNode(context);
  fall(gain.gain, VOLUME * loudness * nearness, 0.005);
  gain.connect(new StereoPannerNode(context, { pan: side })).connect(context.destination);
  const filter = new BiquadFilterNode(context);
  fall(filter.frequency, noise, 0.25);
  const hiss = new AudioBufferSourceNode(context, { buffer: audio.noise });
  hiss.connect(filter).connect(gain);
  hiss.start();
  hiss.stop(end);
  if (tone === 0) return;
  const thump = new OscillatorNode(context, { type: "triangle" });
  fall(thump.frequency, tone, 0.25);
  thump.connect(gain);
  thump.start();
  thump.stop(end);
}
