/** @implements {CabinetView.Pointer} */
export class Pointer {
  x = 0;
  y = 0;
  moved = false;
  touch = matchMedia("(pointer: coarse)").matches;
  /** @type {CabinetView.Point[]} */
  presses = [];
  /** By pointer ID. @type {Map<number, CabinetView.Point>} */
  #contacts = new Map();

  /** @param {HTMLElement} surface */
  constructor(surface) {
    surface.addEventListener("pointerdown", (event) => {
      // Capturing a locked pointer throws.
      if (!document.pointerLockElement) surface.setPointerCapture(event.pointerId);
      this.#contacts.set(event.pointerId, pointOf(event));
      this.presses.push(pointOf(event));
      this.#move(event);
    });
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", (event) => this.#contacts.delete(event.pointerId));
    surface.addEventListener("pointercancel", (event) => this.#contacts.delete(event.pointerId));
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get down() {
    return this.#contacts.size > 0;
  }

  get contacts() {
    return [...this.#contacts.values()];
  }

  endFrame() {
    this.moved = false;
    this.presses = [];
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (this.#contacts.has(event.pointerId)) this.#contacts.set(event.pointerId, pointOf(event));
    const [first = event.pointerId] = this.#contacts.keys();
    if (event.pointerId !== first) return;
    Object.assign(this, pointOf(event));
    this.moved = true;
    this.touch = event.pointerType === "touch";
  }
}

/** @param {PointerEvent} event */
function pointOf(event) {
  return { x: event.clientX, y: event.clientY };
}
