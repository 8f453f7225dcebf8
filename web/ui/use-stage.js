import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { describeFault, Stage } from "../sdk/stage.js";
import { action, notice } from "./parts.js";
import { request } from "./request.js";
import { tags } from "./tags.js";

/** @import { Fault } from "../sdk/source.js" */

const { div, span } = tags;
/** A fault that lasts is told again every second, and so stays. */
const FAULT_SHOWN_MS = 5000;
const MOST_REPORTS = 5;

/**
 * Keeps a view running in the element that is given `holder` as its ref.
 * @param {import("../sdk/source.js").Source | undefined} source nothing runs without one
 * @param {string | null} viewUrl
 * @param {{leave(): void, playAgain?: () => void, escape(): void, touched?: () => void, showChat?: (open: boolean) => void}} requests
 */
export function useStage(source, viewUrl, requests) {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  const [stage, setStage] = useState(/** @type {Stage | undefined} */ (undefined));
  const [fault, setFault] = useState("");
  const [whyStuck, setWhyStuck] = useState("");
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useLayoutEffect(() => {
    if (!source) return;
    const report = reporter(viewUrl);
    let expiry = 0;
    const made = new Stage(source, viewUrl, {
      ...requests,
      muteChanged: () => redraw(undefined),
      stuck: setWhyStuck,
      failed(thrown) {
        report(thrown);
        setFault(describeFault(thrown));
        clearTimeout(expiry);
        expiry = setTimeout(() => setFault(""), FAULT_SHOWN_MS);
      },
    });
    holder.current?.append(made.frame);
    setStage(made);
    return () => {
      made.close();
      clearTimeout(expiry);
      setFault("");
      setWhyStuck("");
    };
  }, [source]);

  function tryAgain() {
    setFault("");
    stage?.tryAgain();
  }

  const trouble = whyStuck
    ? div({ class: "notice stuck", role: "alert" }, span({}, whyStuck), action("Try again", tryAgain, "small"))
    : notice(fault && `The game's view has a fault: ${fault}`);
  return { stage, holder, trouble };
}

/** Tells the host of a view's first few faults, once each. @param {string | null} viewUrl */
function reporter(viewUrl) {
  const hash = viewUrl?.match(/games\/([0-9a-f]{64})\/view\//)?.[1];
  const reported = new Set();
  return (/** @type {Fault} */ fault) => {
    const text = describeFault(fault);
    if (!hash || reported.has(text) || reported.size >= MOST_REPORTS) return;
    reported.add(text);
    // There is nothing that a player could do about a report that is lost.
    request("POST", `api/view-errors/${hash}`, fault).catch(() => {});
  };
}
