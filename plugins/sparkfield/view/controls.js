import { distance, headingTo } from "./space.js";

/** @import { Point } from "./space.js" */

export const STICK_RADIUS = 54;
const DEAD_ZONE = 9;
/** A click is shorter than a tick, so it is held for a few. */
const CLICK_SECONDS = 0.1;
const RIGHT_BUTTON = 2;
const ORIGIN = { x: 0, y: 0 };

/** The flying stick and the firing stick, each with the thumb that is on it. @param {CabinetView.Sdk} sdk */
export function sticks({ screen, pointer }) {
  const margin = STICK_RADIUS + 34;
  return [margin, screen.width - margin].map((x, side) => ({
    centre: { x, y: screen.height - margin },
    thumb: pointer.contacts.find((contact) => Number(contact.x > screen.width / 2) === side),
  }));
}

/** @param {CabinetView.Sdk} sdk @returns {CabinetView.System} */
export function controls(sdk) {
  const { keys, pointer, screen } = sdk;
  const left = { laser: 0, rocket: 0 };
  let buttons = 0;
  let aim = 0;
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    screen.canvas.addEventListener(type, (event) => {
      buttons = /** @type {PointerEvent} */ (event).buttons;
      if (!pointer.touch) pull(buttons % 2 === 1, (buttons & RIGHT_BUTTON) > 0);
    });
  }
  screen.canvas.style.cursor = "crosshair";

  /** @param {boolean} laser @param {boolean} rocket */
  function pull(laser, rocket) {
    if (laser) left.laser = CLICK_SECONDS;
    if (rocket) left.rocket = CLICK_SECONDS;
  }

  /** @param {Point} from @param {Point | undefined} to @param {number} deadZone */
  const pushed = (from, to, deadZone) => (to && distance(from, to) > deadZone ? headingTo(from, to) : null);
  /** @param {string[]} less @param {string[]} more */
  const axis = (less, more) => Number(keys.down(...more)) - Number(keys.down(...less));

  return (_, time) => {
    if (sdk.role !== "player") return;
    const typed = {
      x: axis(["KeyA", "ArrowLeft"], ["KeyD", "ArrowRight"]),
      y: axis(["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]),
    };
    let move = pushed(ORIGIN, typed, 0);
    if (pointer.touch) {
      const [flying, firing] = sticks(sdk);
      const firingAt = pushed(firing.centre, firing.thumb, DEAD_ZONE);
      move ??= pushed(flying.centre, flying.thumb, DEAD_ZONE);
      aim = firingAt ?? move ?? aim;
      pull(firingAt !== null, pushed(firing.centre, firing.thumb, STICK_RADIUS + 16) !== null);
    } else {
      aim = headingTo({ x: screen.width / 2, y: screen.height / 2 }, pointer);
      pull(buttons % 2 === 1, (buttons & RIGHT_BUTTON) > 0 || keys.down("Space"));
    }
    sdk.hold("move", move);
    sdk.hold("aim", aim);
    sdk.hold("fire", { laser: left.laser > 0, rocket: left.rocket > 0 });
    left.laser -= time.delta;
    left.rocket -= time.delta;
  };
}
