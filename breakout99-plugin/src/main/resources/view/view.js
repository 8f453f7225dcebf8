import { Arena } from "./arena.js";
import { Backcloth } from "./backcloth.js";
import { paddleSystems } from "./boards.js";
import { Controls } from "./controls.js";
import { loadStyles } from "./elements.js";
import { Hud } from "./hud.js";
import { News } from "./news.js";
import { Scene } from "./scene.js";

/** The systems of one display frame, in order. @param {CabinetView.Sdk} sdk */
export default async function view(sdk) {
  await Promise.all(["style.css", "phone.css"].map((sheet) => loadStyles(sdk.asset(sheet))));
  const { interpolation, prediction } = paddleSystems(sdk);
  const scene = new Scene(sdk.role, prediction);
  const hud = new Hud(sdk, scene);
  const controls = new Controls(sdk, scene, hud);
  const backcloth = new Backcloth(sdk.screen, scene, hud);
  const arena = new Arena(sdk, scene, hud);
  const news = new News(sdk, scene, hud, arena);
  return [
    controls.steer,
    interpolation,
    prediction,
    scene.read,
    controls.command,
    news.tell,
    hud.show,
    backcloth.draw,
    arena.draw,
  ];
}
