import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { createField } from "../sdk/field.js";
import { tags } from "../ui/tags.js";

/** @import { Option, Options } from "../client/api.js" */

const { div } = tags;

/**
 * Controls for a game type's options, made from their codecs. They start at `initial` and are then the user's.
 * @param {Option[]} options @param {Options} initial
 */
export function useOptions(options, initial = {}) {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  const fields = useMemo(
    () => options.map((option) => createField(option.label, option.codec, initial[option.name] ?? option.default)),
    [JSON.stringify(options)],
  );
  useLayoutEffect(() => {
    holder.current?.replaceChildren(...fields.map((field) => field.element));
  }, [fields]);
  return {
    controls: div({ class: "fields", ref: holder }),
    /** @returns {Options} */
    values: () => Object.fromEntries(options.map((option, i) => [option.name, fields[i].value()])),
  };
}
