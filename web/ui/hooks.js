import { useEffect, useRef, useState } from "preact/hooks";
import { socketUrl } from "../sdk/websocket.js";
import { hostIsBack, isBusy, isUnreachable, urlOf } from "./request.js";

const RECONNECT_MS = 2000;
const BUSY_MS = 1000;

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

/**
 * Runs what a button does, one thing at a time, and keeps the message of the last failure for as long as it may be true.
 * @param {unknown} [circumstances] the message goes when this changes
 */
export function useAction(circumstances) {
  const [failure, setFailure] = useState(/** @type {Error | undefined} */ (undefined));
  const busy = useRef(false);
  useEffect(() => setFailure(undefined), [circumstances]);
  /** @param {() => Promise<unknown>} action */
  async function run(action) {
    if (busy.current) return;
    busy.current = true;
    setFailure(undefined);
    try {
      await action();
    } catch (thrown) {
      setFailure(/** @type {Error} */ (thrown));
      if (isUnreachable(thrown)) void hostIsBack().then(() => setFailure((now) => (now === thrown ? undefined : now)));
    } finally {
      busy.current = false;
    }
  }
  return { run, error: failure?.message ?? "" };
}

/**
 * Loads something, again whenever `inputs` change, and again when a host that was busy or could not be reached is back.
 * The last value stays meanwhile.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load the signal says that the value is no longer wanted
 * @param {unknown[]} inputs
 * @returns {{value: T | undefined, error: string, retrying: boolean, reload: () => void}}
 */
export function useLoaded(load, inputs) {
  const [state, setState] = useState({ value: /** @type {T | undefined} */ (undefined), error: "", retrying: false });
  const [round, setRound] = useState(0);
  const reload = () => setRound((count) => count + 1);
  useEffect(() => {
    const unwanted = new AbortController();
    const { signal } = unwanted;
    load(signal).then(
      (value) => signal.aborted || setState({ value, error: "", retrying: false }),
      async (failure) => {
        if (signal.aborted) return;
        const retrying = isBusy(failure) || isUnreachable(failure);
        setState(({ value }) => ({ value, error: failure.message, retrying }));
        if (!retrying) return;
        if (isUnreachable(failure)) await hostIsBack();
        else await new Promise((wake) => setTimeout(wake, Math.max(BUSY_MS, failure.retryAfterSeconds * 1000)));
        if (!signal.aborted) reload();
      },
    );
    return () => unwanted.abort();
  }, [...inputs, round]);
  return { ...state, reload };
}

/** False while the browser knows that it has no network. */
export function useOnline() {
  const [online, setOnline] = useState(navigator.onLine);
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ["online", "offline"])
      addEventListener(type, () => setOnline(navigator.onLine), { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return online;
}

/** A ref whose element takes the keyboard when it appears, which `autofocus` does only once in a page. */
export function useFocus() {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => ref.current?.focus({ preventScroll: true }), []);
  return ref;
}
