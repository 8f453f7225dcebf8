/** The name of the platform's own command and event for chat. */
export const CHAT = "~chat";
export const MAX_CHAT_CHARACTERS = 160;
const KEPT_LINES = 200;

/** The lines of chat that one seat has been sent, each once. */
export class ChatLog {
  /** Oldest first. @type {CabinetView.ChatLine[]} */
  lines = [];
  /** Whom a player may speak to: none in a game without chat. @type {("everyone" | "team")[]} */
  audiences = [];
  /** @type {Set<(line: CabinetView.ChatLine) => void>} */
  #listeners = new Set();

  /** @param {CabinetView.Schema} schema */
  constructor(schema) {
    const said = /** @type {CabinetView.Value} */ (schema.commands.find(({ name }) => name === CHAT));
    if (said) this.audiences = said.codec.fields[0].codec.values;
  }

  /** @param {(line: CabinetView.ChatLine) => void} listener */
  onLine(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** A new connection is sent the recent lines again. A notice from the host has no ID. @param {CabinetView.ChatLine} line */
  add(line) {
    if (line.id !== 0 && this.lines.some(({ id, text }) => id === line.id && text === line.text)) return;
    this.lines = [...this.lines, line].slice(-KEPT_LINES);
    for (const listener of this.#listeners) listener(line);
  }
}
