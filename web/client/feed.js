import { socketUrl } from "../sdk/websocket.js";

const RECONNECT_MS = 2000;

/** The JSON that a host pushes on a WebSocket, which is opened again whenever it closes. */
export class Feed {
  #open;
  /** @type {WebSocket} */
  #socket;
  #timer = 0;

  /**
   * @param {typeof WebSocket} Socket @param {string} url
   * @param {(value: CabinetView.Value) => void} onValue @param {() => void} [onDrop]
   */
  constructor(Socket, url, onValue, onDrop) {
    this.#open = () => {
      const socket = new Socket(socketUrl(url));
      socket.onmessage = ({ data }) => onValue(JSON.parse(data));
      // A close follows. Node would take an error that nobody hears for a crash.
      socket.onerror = () => {};
      socket.onclose = () => {
        this.#timer = setTimeout(() => this.renew(), RECONNECT_MS);
        onDrop?.();
      };
      return socket;
    };
    this.#socket = this.#open();
  }

  renew() {
    this.close();
    this.#socket = this.#open();
  }

  close() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    socket.onclose = socket.onmessage = null;
    // Closing a socket that is still opening would log a warning.
    if (socket.readyState === socket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
