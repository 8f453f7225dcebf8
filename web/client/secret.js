const SECRET_BYTES = 16;

/** What a new guest is known by: 32 hex digits. */
export function drawSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
