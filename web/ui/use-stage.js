import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { Stage } from "../sdk/stage.js";
import { notice } from "./parts.js";

/**
 * Keeps a view running in the element that is given `holder` as its ref.
 * @param {import("../sdk/source.js").Source | undefined} source nothing runs without one
 * @param {string | null} viewUrl
 * @param {{leave(): void, playAgain?: () => void, escape(): void}} requests
 */
export function useStage(source, viewUrl, requests) {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  const [stage, setStage] = useState(/** @type {Stage | undefined} */ (undefined));
  const [failure, failed] = useState("");
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useLayoutEffect(() => {
    if (!source) return;
    const made = new Stage(source, viewUrl, { ...requests, failed, muteChanged: () => redraw(undefined) });
    holder.current?.append(made.frame);
    setStage(made);
    return () => made.close();
  }, [source]);
  return { stage, holder, trouble: notice(failure && `The game's view has a fault: ${failure}`) };
}
