import { useEffect, useRef, useState } from "preact/hooks";
import { Feed } from "../client/feed.js";
import { isBusy, isUnreachable } from "../client/problem.js";
import { hostIsBack, urlOf } from "./request.js";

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
    const feed = new Feed(
      WebSocket,
      urlOf(path),
      (value) => setLive({ value, drops: 0 }),
      () => setLive(({ value, drops }) => ({ value, drops: drops + 1 })),
    );
    // After a phone's sleep or a change of network, a socket can look open and never speak again.
    const renew = () => document.hidden || feed.renew();
    const stop = new AbortController();
    document.addEventListener("visibilitychange", renew, { signal: stop.signal });
    addEventListener("online", renew, { signal: stop.signal });
    return () => {
      stop.abort();
      feed.close();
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

/** Reloads something now and then while the tab shows. @param {() => void} reload @param {number} everyMs */
export function useRefresh(reload, everyMs, wanted = true) {
  useEffect(() => {
    if (!wanted) return;
    const timer = setInterval(() => document.hidden || reload(), everyMs);
    return () => clearInterval(timer);
  }, [wanted]);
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
