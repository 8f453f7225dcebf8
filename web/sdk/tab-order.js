const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";

/**
 * Has Tab go round the view's own controls. Left to the browser it would carry the keyboard out of the game, unseen,
 * and on to the page's Leave. Escape is the way out.
 */
export function keepTabInside() {
  addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    const root = document.querySelector("dialog:modal") ?? document;
    const controls = [...root.querySelectorAll(CONTROLS)].filter(takesTab);
    const now = controls.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    const next = controls.at(event.shiftKey ? Math.max(now, 0) - 1 : (now + 1) % controls.length);
    next?.focus();
    if (next instanceof HTMLInputElement) next.select();
  });
}

/** @param {Element} control @returns {control is HTMLElement} */
function takesTab(control) {
  const usable = !control.matches(":disabled, [inert], [inert] *") && control.getClientRects().length > 0;
  return (
    usable &&
    control instanceof HTMLElement &&
    control.tabIndex >= 0 &&
    getComputedStyle(control).visibility === "visible"
  );
}
