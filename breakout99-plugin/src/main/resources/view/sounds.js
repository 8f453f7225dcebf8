/**
 * A run of notes, in semitones from the A of 440 Hz. Each lasts `seconds` and slides by `bend` semitones.
 * @typedef {{wave: OscillatorType, notes: number[], seconds: number, volume: number, bend?: number}} Tune
 */

/** @satisfies {Record<string, Tune>} */
const TUNES = {
  side: { wave: "sine", notes: [-10], seconds: 0.05, volume: 0.08 },
  paddle: { wave: "triangle", notes: [-12], seconds: 0.11, volume: 0.3, bend: 5 },
  brick: { wave: "square", notes: [3], seconds: 0.08, volume: 0.06 },
  shield: { wave: "sine", notes: [-5], seconds: 0.2, volume: 0.25, bend: 12 },
  lifeLost: { wave: "sawtooth", notes: [-12], seconds: 0.5, volume: 0.14, bend: -20 },
  gained: { wave: "triangle", notes: [3, 7, 10, 15], seconds: 0.07, volume: 0.22 },
  fired: { wave: "sawtooth", notes: [0], seconds: 0.25, volume: 0.09, bend: 24 },
  warning: { wave: "square", notes: [8, 2, 8, 2], seconds: 0.09, volume: 0.05 },
  cancelled: { wave: "sine", notes: [15, 22], seconds: 0.1, volume: 0.22 },
  knockOut: { wave: "square", notes: [3, 10, 15, 19, 22], seconds: 0.08, volume: 0.07 },
  faster: { wave: "sawtooth", notes: [-9, -6, -3, 0], seconds: 0.14, volume: 0.09 },
  out: { wave: "triangle", notes: [-2, -5, -9, -14], seconds: 0.22, volume: 0.3 },
  won: { wave: "square", notes: [3, 3, 7, 10, 7, 10, 15, 15], seconds: 0.14, volume: 0.08 },
};

/** @typedef {keyof typeof TUNES} Sound */

/** @param {AudioContext} audio @param {AudioNode} output @param {Sound} sound @param {number} raise semitones */
export function play(audio, output, sound, raise) {
  /** @type {Tune} */
  const { wave, notes, seconds, volume, bend = 0 } = TUNES[sound];
  notes.forEach((note, i) => {
    const start = audio.currentTime + i * seconds;
    const voice = new OscillatorNode(audio, { type: wave });
    const level = new GainNode(audio);
    voice.detune.setValueAtTime(100 * (note + raise), start);
    voice.detune.linearRampToValueAtTime(100 * (note + raise + bend), start + seconds);
    level.gain.setValueAtTime(volume, start);
    level.gain.exponentialRampToValueAtTime(0.002, start + seconds * 1.5);
    voice.connect(level).connect(output);
    voice.start(start);
    voice.stop(start + seconds * 1.5);
  });
}
