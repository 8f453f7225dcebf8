const SCROLLING_KEYS = /^(Arrow|Space|Page|Home|End)/;

/** @implements {CabinetView.Keys} */
export class Keys {
  /** @type {Set<string>} */
  #down = new Set();
  /** @type {Set<string>} */
  #pressed = new Set();

  /** @param {() => void} onEscape */
  constructor(onEscape) {
    addEventListener("keydown", (event) => {
      if (event.code === "Escape") onEscape();
      // Leave the browser its shortcuts, and a view's own form controls their typing.
      if (event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
      if (SCROLLING_KEYS.test(event.code)) event.preventDefault();
      if (!event.repeat) this.#pressed.add(event.code);
      this.#down.add(event.code);
    });
    addEventListener("keyup", (event) => this.#down.delete(event.code));
    addEventListener("blur", () => this.#down.clear());
  }

  /** @param {string[]} codes */
  down(...codes) {
    return codes.some((code) => this.#down.has(code) || this.#pressed.has(code));
  }

  /** @param {string[]} codes */
  pressed(...codes) {
    return codes.some((code) => this.#pressed.has(code));
  }

  endFrame() {
    this.#pressed.clear();
  }
}

/** A button that was clicked keeps the focus, and must not take the arrow keys with it. @param {KeyboardEvent} event */
function isForControl({ target, code }) {
  if (!(target instanceof Element)) return false;
  return target.matches("input, select, textarea") || (target.matches("button") && /Space|Enter/.test(code));
}
