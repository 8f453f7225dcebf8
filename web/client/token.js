/** Whom a JWT names, unchecked: only the host can say whether that is so. @param {string} token @returns {{sub?: string, name?: string}} */
export function holderOf(token) {
  try {
    const payload = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    const { sub, name } = JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (each) => each.charCodeAt(0))));
    return { sub, name: typeof name === "string" && name.trim() ? name : undefined };
  } catch {
    return {};
  }
}
