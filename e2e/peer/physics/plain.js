// The same scene for as long, with no Cabinet. It prints the processor time of a tick.
import { SECONDS, scene } from "./scene.js";

const TICKS = 30 * SECONDS;
const { step } = scene();
const before = process.cpuUsage();
for (let tick = 1; tick <= TICKS; tick++) step(tick);
const { user, system } = process.cpuUsage(before);
console.log(`${((user + system) / TICKS).toFixed(1)} µs for a tick`);
