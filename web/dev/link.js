import { openWebSocket } from "../sdk/websocket.js";

/** @typedef {{latencyMs: number, loss: number}} Conditions the round trip, and the share of packets lost each way */

/**
 * Opens WebSockets that behave like a bad network. The conditions are read anew for every packet.
 * @param {Conditions} conditions @returns {import("../sdk/connection.js").OpenSocket}
 */
export function impaired(conditions) {
  /** @param {() => void} deliver */
  function delay(deliver) {
    // A hidden tab slows even a timer of 0 ms.
    if (conditions.latencyMs === 0) deliver();
    else setTimeout(deliver, conditions.latencyMs / 2);
  }

  /** @param {() => void} deliver */
  function carry(deliver) {
    if (Math.random() >= conditions.loss) delay(deliver);
  }

  return (admission, listener) => {
    const socket = openWebSocket(admission, {
      opened: listener.opened,
      received: (packet) => carry(() => listener.received(packet)),
      closed: () => delay(listener.closed),
    });
    return { send: (packet) => carry(() => socket.send(packet)), close: socket.close };
  };
}
