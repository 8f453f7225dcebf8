import { Cabinet } from "cabinet-client";
import Phaser from "phaser";
import { Field } from "./field.js";

const status = document.getElementById("status") as HTMLElement;

async function play() {
  const cabinet = new Cabinet(import.meta.env.VITE_CABINET_URL ?? "http://localhost:8080");
  const match = (await cabinet.resume()) ?? (await cabinet.play("snowfort", { name: "Phaser fan" }));
  const scale = { mode: Phaser.Scale.RESIZE, parent: "game" };
  new Phaser.Game({ scale, pixelArt: true, backgroundColor: "#e9eff9", scene: new Field(match) });

  function showStatus() {
    const score = match.world.get("score");
    if (match.state === "reconnecting") status.textContent = "Getting your seat back…";
    else if (score) status.textContent = `Red ${score[0]}, Blue ${score[1]}. Arrows or a finger walk, Space throws.`;
    else status.textContent = "Waiting for more players…";
  }
  match.onState(showStatus);
  match.onAdd("score", showStatus);
  match.onChange("score", showStatus);
  showStatus();

  // For the browser's console, and for tests.
  Object.assign(window, { match });
  const { message, place } = await match.ended;
  status.textContent = `${place === 1 ? "You win!" : message} Reload to play again.`;
}

play().catch((problem) => {
  status.textContent = problem.message;
});
