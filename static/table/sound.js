// The table's sounds, made with Web Audio, and the buzz that goes with some of them.

import { preference, table } from "./dom.js";

const VOLUME = 0.16;
const [G4, C5, E5, G5, C6] = [392, 523, 659, 784, 1047];

// A rustle is [start, seconds, hertz] of filtered noise, and a note the same of a soft bell.
const SOUNDS = {
  card: { rustles: [[0, 0.06, 1700]] },
  slide: { rustles: [[0, 0.22, 900]] },
  deal: { rustles: Array.from({ length: 8 }, (_, index) => [index * 0.07, 0.05, 2600]) },
  trick: { rustles: [[0, 0.22, 900]], notes: [[0.1, 0.25, G5]] },
  turn: { notes: [[0, 0.3, E5], [0.13, 0.5, C6]], buzz: 30 },
  refused: { notes: [[0, 0.14, G4 / 2]], buzz: [20, 40, 20] },
  reaction: { notes: [[0, 0.12, C6]] },
  won: { notes: [C5, E5, G5, C6].map((hertz, index) => [index * 0.12, 0.6, hertz]), buzz: [40, 60, 90] },
  over: { notes: [[0, 0.4, C5], [0.16, 0.6, G4]] },
};

let audio;
let noise;

const isOn = () => preference("sound") === "on";

// Browsers let a page begin to make sounds only during a tap or a key press.
function wake() {
  if (!isOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function fadeOut(source, into, [start, seconds], loudness) {
  const at = audio.currentTime + start;
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, at);
  level.gain.linearRampToValueAtTime(VOLUME * loudness, at + 0.008);
  level.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  into.connect(level).connect(audio.destination);
  source.start(at);
  source.stop(at + seconds);
}

function rustle(part) {
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    noise.copyToChannel(noise.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  fadeOut(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: part[2] })), part, 2);
}

function ring(part) {
  const source = new OscillatorNode(audio, { type: "triangle", frequency: part[2] });
  fadeOut(source, source, part, 0.7);
}

/** A hidden tab says only that it is the reader's turn. */
export function sound(name) {
  if (!isOn() || !audio || (document.hidden && name !== "turn")) return;
  const { rustles = [], notes = [], buzz } = SOUNDS[name];
  if (buzz) navigator.vibrate?.(buzz);
  // What is begun while the sound is held back would all come at once later.
  if (audio.state !== "running") return;
  rustles.forEach(rustle);
  notes.forEach(ring);
}

// Through the setting's own field, which stores the choice.
table.addEventListener("click", ({ target }) => {
  if (target.closest("#mute")) document.querySelector('[data-preference="sound"]:not(:checked)').click();
});
for (const gesture of ["click", "keydown", "change"]) addEventListener(gesture, wake);
