const DOUBLE_CLICK_MS = 500;
/** Two taps of a thumb land this far apart. */
const SAME_PLACE_PX = 24;

/**
 * Makes a double click do one thing. The first click often changes the page, so that the second would land on another
 * button: the next guest's Remove, or a rollback to the version before. Buttons marked `data-repeats` are left alone.
 */
export function ignoreDoubleClicks() {
  /** @type {MouseEvent | undefined} */
  let first;
  /** @param {MouseEvent} click */
  function filter(click) {
    // The keyboard and scripts click with a count of 0.
    if (click.detail === 0) return;
    if (first && isSecond(click, first)) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      const acts = click.target instanceof Element && click.target.closest("a, button:not([data-repeats])");
      first = acts ? click : undefined;
    }
  }
  addEventListener("click", filter, { capture: true });
}

/**
 * By time and place, since a phone may count each tap as a first click.
 * @param {MouseEvent} click @param {MouseEvent} first
 */
function isSecond(click, first) {
  const near = Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < SAME_PLACE_PX;
  return near && click.timeStamp - first.timeStamp < DOUBLE_CLICK_MS;
}
