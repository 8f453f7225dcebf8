/** The pause before each attempt that is made without asking. */
const RETRY_AFTER_MS = [300, 1500];
const SLOW_AFTER_MS = 10_000;
/** For a message that the frame's page sent before its "load" event, perhaps from another process. */
const MESSAGE_GRACE_MS = 1000;
const NOT_LOADED = "The game did not load. Check your connection.";

/**
 * Gets the sandboxed frame loaded, in several attempts if need be, and sees that the keyboard ends up in it. Each
 * attempt goes through "asked", "arrived" (its page is there), "listening" (its modules run) and "started".
 */
export class FrameLoader {
  frame = document.createElement("iframe");
  #onListening;
  #onStuck;
  /** @type {"asked" | "arrived" | "listening" | "started" | "failed"} */
  #step = "asked";
  #attempt = new AbortController();
  #retries = 0;
  #wantsKeyboard = false;

  /**
   * @param {(frame: Window, over: AbortSignal) => void} onListening once for each attempt that gets that far
   * @param {(reason: string) => void} onStuck why the view is not running, or "" when that is no longer so
   */
  constructor(onListening, onStuck) {
    this.#onListening = onListening;
    this.#onStuck = onStuck;
    // The policy that the host sends with the frame has the same list.
    this.frame.setAttribute("sandbox", "allow-scripts allow-forms allow-pointer-lock allow-orientation-lock");
    this.frame.allow = "autoplay *; gamepad *; fullscreen *; screen-wake-lock *";
    this.frame.referrerPolicy = "no-referrer";
    this.frame.src = new URL("../frame.html", import.meta.url).href;
    this.#watch();
  }

  /** The view is running. */
  started() {
    if (this.#step !== "listening") return;
    this.#step = "started";
    this.#onStuck("");
    this.#restoreKeyboard();
  }

  /**
   * Ends this attempt, and returns whether that is the end of trying.
   * @param {boolean} mayPass whether another attempt could fare better @param {string} reason
   */
  fail(mayPass, reason = NOT_LOADED) {
    if (this.#step === "failed") return false;
    this.#step = "failed";
    const pause = mayPass ? RETRY_AFTER_MS[this.#retries++] : undefined;
    if (pause === undefined) this.#onStuck(reason);
    else this.#after(pause, () => this.#reload());
    return pause === undefined;
  }

  tryAgain() {
    this.#retries = 0;
    this.#onStuck("");
    this.#reload();
  }

  /** Gives the frame the keyboard: now, and again whenever it starts, unless the player has taken it elsewhere. */
  focus() {
    this.#wantsKeyboard = true;
    if (this.frame.closest("[inert]")) return;
    this.frame.focus();
    // Chromium moves a frame to another process as it loads. The element keeps the focus, but the keys go nowhere.
    this.frame.contentWindow?.focus();
  }

  close() {
    this.#attempt.abort();
    this.frame.remove();
  }

  #restoreKeyboard() {
    const holder = document.activeElement ?? document.body;
    if (holder === this.frame || (this.#wantsKeyboard && holder === document.body)) this.focus();
  }

  /** Putting the element in again gives it a new window, and adds nothing to the page's history. */
  #reload() {
    this.#wantsKeyboard ||= document.activeElement === this.frame;
    const { parentNode, nextSibling } = this.frame;
    this.close();
    this.#watch();
    parentNode?.insertBefore(this.frame, nextSibling);
  }

  #watch() {
    this.#step = "asked";
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    addEventListener("message", (event) => this.#hear(event), { signal });

    // A browser's own error page loads too, and says nothing.
    const loaded = () => this.#after(MESSAGE_GRACE_MS, () => this.#step === "asked" && this.fail(true));
    this.frame.addEventListener("load", loaded, { signal });

    this.#after(SLOW_AFTER_MS, () => {
      if (this.#step === "started" || this.#step === "failed") return;
      if (this.#step === "asked" && this.#retries < RETRY_AFTER_MS.length) this.fail(true);
      else this.#onStuck("The game is taking a long time to load.");
    });
  }

  /** The frame speaks first, because WebKit fires its "load" before its modules have run. @param {MessageEvent} event */
  #hear({ source, data }) {
    const frame = this.frame.contentWindow;
    // Only the first page of an attempt is heard, so a view that navigates away takes nothing with it.
    if (!frame || source !== frame || (this.#step !== "asked" && this.#step !== "arrived")) return;
    if (data === "arrived") {
      this.#step = "arrived";
    } else if (data === "incomplete") {
      this.fail(true);
    } else if (data === "listening") {
      this.#step = "listening";
      this.#onListening(frame, this.#attempt.signal);
      this.#restoreKeyboard();
    }
  }

  /** Unless the attempt is over by then. @param {number} ms @param {() => unknown} task */
  #after(ms, task) {
    const { signal } = this.#attempt;
    setTimeout(() => signal.aborted || task(), ms);
  }
}
