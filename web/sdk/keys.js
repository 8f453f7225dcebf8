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
      if (event.ctrlKey || event.metaKey || event.altKey || event.target !== document.body) return;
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
