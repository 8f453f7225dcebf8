// Builds the plugin in dist/: all of public/, the rules and the view. With --test it builds the tests and runs them.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const bundled = { bundle: true, format: "esm", target: "es2022", sourcemap: true, loader: { ".tmj": "json" } };

/** A host provides the module "cabinet". */
const rules = { ...bundled, external: ["cabinet"] };

/** Everything in view/ is public, so its source map names your files and holds none of their text. */
const view = { ...bundled, minify: true, sourcesContent: false };

async function buildPlugin() {
  rmSync("dist", { recursive: true, force: true });
  cpSync("public", "dist", { recursive: true });
  await Promise.all([
    build({ ...rules, entryPoints: ["src/game.ts"], outdir: "dist" }),
    build({ ...view, entryPoints: ["src/view/main.ts"], outdir: "dist/view" }),
  ]);
}

async function runTests() {
  const names = readdirSync("test").filter((name) => name.endsWith(".test.ts"));
  await build({ ...rules, platform: "node", entryPoints: names.map((name) => `test/${name}`), outdir: ".tests" });
  const built = names.map((name) => `.tests/${name.replace(/ts$/, "js")}`);
  const { status } = spawnSync(process.execPath, ["--enable-source-maps", "--test", ...built], { stdio: "inherit" });
  process.exitCode = status ?? 1;
}

try {
  await (process.argv.includes("--test") ? runTests() : buildPlugin());
} catch (failure) {
  // esbuild has already said what is wrong.
  if (!Object(failure).errors) throw failure;
  process.exitCode = 1;
}
