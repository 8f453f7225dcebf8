import assert from "node:assert/strict";
import { test } from "node:test";
import { assetUrl } from "../sdk/assets.js";

const VIEW = "https://arcade.example/games/0a/view/";

test("a file is found by its name, whatever characters that has", () => {
  for (const [name, url] of [
    ["my sprite.svg", "my%20sprite.svg"],
    ["tile[1].svg", "tile%5B1%5D.svg"],
    ["notes/C#4.wav", "notes/C%234.wav"],
    ["100%.svg", "100%25.svg"],
    ["a%20b.svg", "a%2520b.svg"],
    ["who?.png", "who%3F.png"],
    ["level:1+2;3.png", "level%3A1%2B2%3B3.png"],
    ["./art\\décor.png", "art/d%C3%A9cor.png"],
  ]) {
    assert.equal(assetUrl(name, `${VIEW}main.js`), VIEW + url);
  }
});

test("a path may lead out of the view module's folder", () => {
  assert.equal(assetUrl("../art/a.png", `${VIEW}js/main.js`), `${VIEW}art/a.png`);
});

test("a URL stays as it is", () => {
  for (const url of [`${VIEW}100%25.svg`, "data:image/svg+xml,%3Csvg/%3E", "blob:null/1"]) {
    assert.equal(assetUrl(url, `${VIEW}main.js`), url);
  }
});
