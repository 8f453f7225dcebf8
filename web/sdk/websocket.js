/** @import { OpenSocket } from "./connection.js" */

/** @type {OpenSocket} */
export function openWebSocket(admission, listener) {
  return openerOf(WebSocket)(admission, listener);
}

/** @param {typeof WebSocket} Socket @returns {OpenSocket} */
export function openerOf(Socket) {
  return (admission, listener) => {
    const socket = new Socket(socketUrl(admission.socketUrl));
    socket.binaryType = "arraybuffer";
    socket.onopen = listener.opened;
    socket.onmessage = (message) => listener.received(new Uint8Array(message.data));
    // A close follows. Node would take an error that nobody hears for a crash.
    socket.onerror = () => {};
    socket.onclose = listener.closed;
    return {
      send(packet) {
        if (socket.readyState === socket.OPEN) socket.send(packet);
      },
      close: () => socket.close(),
    };
  };
}

/** Resolves a URL from the page, as ws: or wss:. @param {string} url */
export function socketUrl(url) {
  return new URL(url, globalThis.location?.href).href.replace(/^http/, "ws");
}
