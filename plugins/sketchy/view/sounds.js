import { HURRY_SECONDS, secondsLeft } from "./panels.js";

/** In semitones above middle C. */
const TUNES = {
  ready: [7, 12],
  choosing: [0, 4, 7],
  drawing: [12],
  reveal: [7, 4, 0, 12],
  guessed: [12, 16, 19, 24],
  tick: [19],
};
const NOTE_SECONDS = 0.09;

/** @param {CabinetView.Sdk} sdk @returns {CabinetView.System} */
export function sounds({ audio }) {
  /** @param {keyof typeof TUNES} name */
  function play(name) {
    audio.play((context, output) => {
      for (const [index, note] of TUNES[name].entries()) {
        const start = context.currentTime + index * NOTE_SECONDS;
        const bar = new OscillatorNode(context, { type: "sine", frequency: 261.6 * 2 ** (note / 12) });
        const ring = new GainNode(context);
        ring.gain
          .setValueAtTime(name === "tick" ? 0.08 : 0.22, start)
          .exponentialRampToValueAtTime(0.001, start + 0.35);
        bar.connect(ring).connect(output);
        bar.start(start);
        bar.stop(start + 0.35);
      }
    });
  }

  let before = { stage: "", seconds: 0, scorers: 0, ready: 0 };
  return (world, time) => {
    const stage = world.get("turn")?.stage;
    const count = (/** @type {string} */ component) => world.players.filter((p) => p.get(component)).length;
    const now = {
      stage,
      seconds: stage ? secondsLeft(world, time) : (world.get("startsIn") ?? 0),
      scorers: count("gained"),
      ready: count("ready"),
    };
    const was = before;
    before = now;
    if (time.jumped) return;
    if (now.scorers > was.scorers) play("guessed");
    else if (stage && stage !== was.stage) play(stage);
    else if (now.ready > was.ready) play("ready");
    else if (now.seconds !== was.seconds && now.seconds <= HURRY_SECONDS && (!stage || stage === "drawing"))
      play("tick");
  };
}
