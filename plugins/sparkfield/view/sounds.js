/** Each is a row of notes: the wave, its pitch from and to in hertz, its seconds and its volume. */
const SOUNDS = /** @type {const} */ ({
  laser: [["sawtooth", 1400, 240, 0.13, 0.06]],
  rocket: [["sawtooth", 90, 320, 0.35, 0.09]],
  hit: [["square", 1250, 1100, 0.05, 0.06]],
  hurt: [["square", 170, 70, 0.16, 0.12]],
  blast: [["triangle", 150, 25, 0.5, 0.4]],
  spark: [["sine", 660, 880, 0.07, 0.07]],
  coin: [
    ["square", 988, 988, 0.07, 0.05],
    ["square", 1319, 1319, 0.22, 0.05],
  ],
  knockout: [
    ["triangle", 523, 523, 0.08, 0.2],
    ["triangle", 659, 659, 0.08, 0.2],
    ["triangle", 1047, 1047, 0.3, 0.2],
  ],
});

/** @param {CabinetView.Sdk} sdk @param {keyof typeof SOUNDS} name */
export function play({ audio }, name, loudness = 1, pitch = 1) {
  if (loudness < 0.05) return;
  audio.play((context, output) => {
    let start = context.currentTime;
    for (const [type, from, to, seconds, volume] of SOUNDS[name]) {
      const tone = new OscillatorNode(context, { type });
      const gain = new GainNode(context);
      tone.frequency.setValueAtTime(from * pitch, start).exponentialRampToValueAtTime(to * pitch, start + seconds);
      gain.gain.setValueAtTime(volume * loudness, start).exponentialRampToValueAtTime(0.001, start + seconds);
      tone.connect(gain).connect(output);
      tone.start(start);
      start += seconds;
      tone.stop(start);
    }
  });
}
