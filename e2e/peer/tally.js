/** What the clients have received since the window began. */
export class Tally {
  clients = 0;
  ticks = 0;
  bytes = 0;
  gapsMs = [];

  beginWindow() {
    this.ticks = 0;
    this.bytes = 0;
    this.gapsMs = [];
  }

  /** @returns {(bytes: number, beginsTick: boolean) => void} what the client calls for each packet */
  addClient() {
    this.clients++;
    let lastTickAt;
    return (bytes, beginsTick) => {
      this.bytes += bytes;
      if (!beginsTick) return;
      const now = performance.now();
      if (lastTickAt) this.gapsMs.push(now - lastTickAt);
      lastTickAt = now;
      this.ticks++;
    };
  }
}

/** Between two values, it is as far from each as the share says. @param {number[]} values @param {number} share */
export function quantile(values, share) {
  const sorted = Float64Array.from(values).sort();
  const at = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return below + (above - below) * (at % 1);
}
