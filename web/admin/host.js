/** The admin pages' calls to the host, by paths under `api/admin/`. The session's cookie goes with each. */
import { useEffect } from "preact/hooks";
import { Problem } from "../client/problem.js";
import { useLive, useLoaded } from "../ui/hooks.js";
import { request } from "../ui/request.js";

/** The window's event for a session that has ended. */
export const SIGNED_OUT = "cabinet-signed-out";

/** @param {string} method @param {string} path @param {unknown} [body] */
export function call(method, path, body) {
  return request(method, `api/admin/${path}`, body).catch(noticeSignOut);
}

/** Brings back the sign-in form if that is what the failure asks for. @param {unknown} failure @returns {never} */
export function noticeSignOut(failure) {
  if (failure instanceof Problem && failure.status === 401) dispatchEvent(new Event(SIGNED_OUT));
  throw failure;
}

/**
 * A route's JSON, read again when the path changes or `reload` is called. The last value stays meanwhile.
 * @param {string} path
 * @returns {{value: CabinetView.Value, error: string, reload: () => void}}
 */
export function useRead(path) {
  return useLoaded(() => call("GET", path), [path]);
}

/**
 * The newest JSON pushed on an admin WebSocket.
 * @param {string} path
 * @returns {{value: CabinetView.Value, error: string}}
 */
export function useFeed(path) {
  const { value, drops } = useLive(`api/admin/${path}`);
  // A refused WebSocket does not say why.
  useEffect(() => {
    if (drops === 0) return;
    request("GET", "api/session").then(
      ({ admin }) => admin || dispatchEvent(new Event(SIGNED_OUT)),
      () => {},
    );
  }, [drops]);
  return { value, error: drops > 1 ? "The host cannot be reached. Trying again." : "" };
}
