export const MAX_SETTINGS_CHARACTERS = 8000;

/**
 * A sandboxed frame has no storage, so the page keeps its settings for it.
 * @param {Record<string, unknown>} saved
 * @param {(json: string) => void} save
 * @returns {CabinetView.Settings}
 */
export function createSettings(saved, save) {
  let values = saved;
  return {
    get: (name, fallback) => (Object.hasOwn(values, name) ? /** @type {typeof fallback} */ (values[name]) : fallback),
    set(name, value) {
      const json = JSON.stringify({ ...values, [name]: value });
      if (json.length > MAX_SETTINGS_CHARACTERS) {
        throw new RangeError(`settings may take ${MAX_SETTINGS_CHARACTERS} characters, not ${json.length}`);
      }
      values = JSON.parse(json);
      save(json);
    },
  };
}
