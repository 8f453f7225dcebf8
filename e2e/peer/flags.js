// The flags of both commands.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

/** The absolute path of something, from this folder. */
export const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

export const text = (fallback) => ({ type: "string", default: fallback });

export function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** Reads the flags that both commands have, and these. */
export function readFlags(more) {
  const options = { jar: text(), matches: text("10"), warmup: text("45"), seconds: text("10"), ...more };
  let flags;
  try {
    flags = parseArgs({ options }).values;
  } catch (error) {
    refuse(`${error.message}. The flags are --${Object.keys(options).join(", --")}.`);
  }
  if (flags.jar && !existsSync(flags.jar)) refuse(`--jar names no file: ${flags.jar}`);
  const [matches, warmup, seconds] = [whole(flags, "matches"), whole(flags, "warmup", 0), whole(flags, "seconds")];
  return { ...flags, matches, warmup, seconds };
}

export function whole(flags, name, least = 1) {
  const value = Number(flags[name]);
  if (!Number.isInteger(value) || value < least) refuse(`--${name} must be a whole number, at least ${least}.`);
  return value;
}

/** This checkout's jar, which the launcher builds if it is missing or stale. */
export function builtJar() {
  execFileSync(beside("../../cabinet"), ["--help"], { stdio: ["ignore", "ignore", "inherit"] });
  return beside("../../platform/server/target/cabinet.jar");
}
