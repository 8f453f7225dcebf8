import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runVectors } from "./vectors.js";

const vectors = JSON.parse(readFileSync(new URL("../../docs/vectors.json", import.meta.url), "utf8"));

for (const { name, actual, expected } of await runVectors(vectors, new URL("../sdk/", import.meta.url).href)) {
  test(name, () => assert.deepEqual(actual, expected));
}
