import { useEffect, useRef, useState } from "preact/hooks";
import { socketUrl } from "../sdk/websocket.js";
import { urlOf } from "./request.js";

const RECONNECT_MS = 2000;

/**
 * The newest JSON pushed on a WebSocket, which is opened again whenever it closes.
 * @param {string | undefined} path nothing is opened without one
 * @returns {{value: CabinetView.Value, drops: number}} `drops` counts the closes since the last message
 */
export function useLive(path) {
  const [live, setLive] = useState({ value: undefined, drops: 0 });
  useEffect(() => {
    if (!path) return;
    /** @type {WebSocket} */
    let socket;
    let timer = 0;
    const open = () => {
      socket = new WebSocket(socketUrl(urlOf(path)));
      socket.onmessage = ({ data }) => setLive({ value: JSON.parse(data), drops: 0 });
      socket.onclose = () => {
        setLive(({ value, drops }) => ({ value, drops: drops + 1 }));
        timer = setTimeout(open, RECONNECT_MS);
      };
    };
    const close = () => {
      clearTimeout(timer);
      socket.onclose = socket.onmessage = null;
      // Closing a socket that is still opening would log a warning.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = socket.close.bind(socket, undefined, undefined);
      else socket.close();
    };
    // After a phone's sleep or a change of network, a socket can look open and never speak again.
    const renew = () => {
      if (document.hidden) return;
      close();
      open();
    };
    const stop = new AbortController();
    document.addEventListener("visibilitychange", renew, { signal: stop.signal });
    addEventListener("online", renew, { signal: stop.signal });
    open();
    return () => {
      stop.abort();
      close();
    };
  }, [path]);
  return live;
}

/** Runs what a button does, one thing at a time, and keeps the message of the last failure. */
export function useAction() {
  const [error, setError] = useState("");
  const busy = useRef(false);
  /** @param {() => Promise<unknown>} action */
  async function run(action) {
    if (busy.current) return;
    busy.current = true;
    setError("");
    try {
      await action();
    } catch (failure) {
      setError(/** @type {Error} */ (failure).message);
    } finally {
      busy.current = false;
    }
  }
  return { run, error };
}

/** A ref whose element takes the keyboard when it appears, which `autofocus` does only once in a page. */
export function useFocus() {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => ref.current?.focus({ preventScroll: true }), []);
  return ref;
}
