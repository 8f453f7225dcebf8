import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { supervise } from "../processes.js";

/** As the `cabinet` launcher starts it. */
const JAVA_FLAGS = ["-XX:+UseSerialGC", "-Xms128m", "-Xmn32m"];

/** Starts a host on loopback, with a data folder that goes when this process ends. @param {string} jar @param {string} [scripts] what runs them */
export async function startHost(jar, scripts = "") {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const token = randomBytes(16).toString("hex");
  // The caller's own settings could name a real database.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("CABINET_"));
  const env = { ...Object.fromEntries(inherited), CABINET_ADMIN_TOKEN: token, CABINET_SCRIPTS: scripts };
  const data = mkdtempSync(join(tmpdir(), "cabinet-peer-"));
  process.on("exit", () => rmSync(data, { recursive: true, force: true, maxRetries: 5 }));

  const serve = [...JAVA_FLAGS, "-jar", jar, "serve", "--port", `${port}`, "--data", data];
  const { pid } = supervise(spawn("java", serve, { env, stdio: ["ignore", "ignore", "inherit"] }));
  while (!(await fetch(`${url}/healthz`).catch(() => undefined))?.ok) await sleep(200);

  return {
    pid,
    url,
    install: (plugin) => execFileSync("java", ["-jar", jar, "plugin", "install", plugin, "--url", url], { env }),
    /** A GET, or with a body a POST. The token lifts the limits for one address. */
    async ask(path, body, headers) {
      const reply = await fetch(new URL(path, url), {
        method: body ? "POST" : "GET",
        body: JSON.stringify(body),
        headers: { authorization: `Bearer ${token}`, ...headers },
      });
      const answer = await reply.text();
      assert(reply.ok, `${path} answered ${reply.status} ${answer}`);
      return answer && JSON.parse(answer);
    },
  };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}
