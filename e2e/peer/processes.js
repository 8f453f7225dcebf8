// What Linux says of a server's process. Its children count too, for work may be done in one.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

const CLOCK_TICKS_PER_SECOND = Number(execFileSync("getconf", ["CLK_TCK"]));

/** Fails the run if the server stops, and stops the server with the run. */
export function supervise(server) {
  const stop = () => {
    for (const pid of family(server.pid)) process.kill(pid, "SIGKILL");
  };
  process.prependListener("exit", stop);
  server.on("exit", (code, signal) => {
    process.off("exit", stop);
    throw new Error(`the server stopped (${code ?? signal})`);
  });
  return server;
}

/** In user and system mode, of all threads, and of children that have ended. */
export function cpuSeconds(server) {
  const times = family(server).flatMap((pid) => {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fromState = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fromState.slice(11, 15);
  });
  return sum(times) / CLOCK_TICKS_PER_SECOND;
}

export function residentMiB(server) {
  return (
    sum(family(server).map((pid) => readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1])) / 1024
  );
}

/** What the hypervisor has given to other machines while this one had work to do. */
export function stolenSeconds() {
  return readFileSync("/proc/stat", "utf8").split(/\s+/)[8] / CLOCK_TICKS_PER_SECOND;
}

function family(pid) {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((thread) => childrenOf(pid, thread));
  return [pid, ...children.flatMap(family)];
}

function childrenOf(pid, thread) {
  try {
    return readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").split(" ").filter(Boolean).map(Number);
  } catch {
    return []; // the thread has just ended
  }
}

function sum(numerals) {
  return numerals.reduce((total, numeral) => total + Number(numeral), 0);
}
