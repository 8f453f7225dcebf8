import { panel } from "./panel.js";

/** Ends the match on the key D, and throws on every frame from the key T until the key S. */
export default function view(sdk) {
  const href = sdk.asset("style.css");
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  document.body.append(panel(sdk));
  let throwing = false;
  return [
    () => {
      if (sdk.keys.pressed("KeyD") && getComputedStyle(document.forms[0]).position === "fixed") sdk.command("done", {});
      throwing = (throwing || sdk.keys.pressed("KeyT")) && !sdk.keys.pressed("KeyS");
      if (throwing) throw new Error("thrown on purpose");
    },
  ];
}
