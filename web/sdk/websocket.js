/** @type {import("./connection.js").OpenSocket} */
export function openWebSocket(admission, listener) {
  const socket = new WebSocket(socketUrl(admission.socketUrl));
  socket.binaryType = "arraybuffer";
  socket.onopen = listener.opened;
  socket.onmessage = (message) => listener.received(new Uint8Array(message.data));
  socket.onclose = listener.closed;
  return {
    send(packet) {
      if (socket.readyState === WebSocket.OPEN) socket.send(packet);
    },
    close: () => socket.close(),
  };
}

/** Resolves a URL from the page, as ws: or wss:. @param {string} url */
export function socketUrl(url) {
  return new URL(url, globalThis.location?.href).href.replace(/^http/, "ws");
}
