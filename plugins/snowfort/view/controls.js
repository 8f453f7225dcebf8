import { headingOf } from "./motion.js";

export const STICK_RADIUS = 52;
const DEAD_ZONE = 10;
/** A click is shorter than a tick, so it is held for a few. */
const CLICK_SECONDS = 0.12;

/** Where the walking and the throwing stick sit on a touch screen. @param {CabinetView.Screen} screen */
export function sticks({ width, height }) {
  const margin = STICK_RADIUS + 28;
  return [margin, width - margin].map((x) => ({ x, y: height - margin }));
}

/** @param {CabinetView.Sdk} sdk @returns {CabinetView.System} */
export function controls(sdk) {
  const { keys, pointer, screen } = sdk;
  let clickLeft = 0;

  /** @param {number} index */
  function stick(index) {
    const centre = sticks(screen)[index];
    const finger = pointer.contacts.find(({ x }) => Number(x > screen.width / 2) === index);
    return finger ? heading(finger.x - centre.x, finger.y - centre.y, DEAD_ZONE) : null;
  }

  /** @param {string[]} less @param {string[]} more */
  function axis(less, more) {
    return Number(keys.down(...more)) - Number(keys.down(...less));
  }

  return (_world, time) => {
    clickLeft = pointer.presses.length > 0 || keys.pressed("Space") ? CLICK_SECONDS : clickLeft - time.delta;
    const typed = heading(
      axis(["KeyA", "ArrowLeft"], ["KeyD", "ArrowRight"]),
      axis(["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]),
      0,
    );
    const throwing = pointer.down || keys.down("Space") || clickLeft > 0;
    const pointed = throwing ? heading(pointer.x - screen.width / 2, pointer.y - screen.height / 2, 0) : null;
    sdk.hold("walk", typed ?? (pointer.touch ? stick(0) : null));
    sdk.hold("aim", pointer.touch ? stick(1) : pointed);
  };
}

/** @param {number} dx @param {number} dy @param {number} deadZone */
function heading(dx, dy, deadZone) {
  return Math.hypot(dx, dy) > deadZone ? headingOf(dx, dy) : null;
}
