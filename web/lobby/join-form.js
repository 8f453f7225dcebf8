import { h } from "preact";
import { useState } from "preact/hooks";
import { useAction, useFocus } from "../ui/hooks.js";
import { notice, submitting } from "../ui/parts.js";
import { creature, tint } from "../ui/pixels.js";
import { tags } from "../ui/tags.js";
import { fixedName, savedName, saveName } from "./guest.js";
import { useOptions } from "./options.js";
import { embedded } from "./site.js";

const { button, div, form, input, label, option, select, span } = tags;

/** The guest's name, with the creature that it makes. It is saved as it is typed; an account's is fixed. */
export function NameField() {
  const [name, setName] = useState(savedName);
  const ref = useFocus();
  return div(
    { class: "name-field" },
    span({ class: "avatar", style: { color: tint(name.trim()) } }, creature(name.trim())),
    input({
      id: "name",
      // A returning guest on a phone should not have the keyboard cover the page, nor a site lose it to a frame.
      ref: embedded || (name && matchMedia("(pointer: coarse)").matches) ? undefined : ref,
      value: name,
      readOnly: fixedName() !== undefined,
      required: true,
      pattern: "\\s*\\S.{0,23}\\s*",
      title: "A name is 1 to 24 characters.",
      placeholder: "Your name",
      "aria-label": "Your name",
      autocomplete: "nickname",
      spellcheck: false,
      onInput(/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) {
        setName(currentTarget.value);
        saveName(currentTarget.value);
      },
    }),
  );
}

/** The name in the page's field. If it will not do, the field says why and there is none. */
export function typedName() {
  const field = /** @type {HTMLInputElement} */ (document.getElementById("name"));
  return field.reportValidity() ? field.value.trim() : undefined;
}

/**
 * @param {object} props
 * @param {import("../client/api.js").GameType | undefined} props.game
 * @param {string} props.verb
 * @param {string[]} [props.teams] those that may be chosen
 * @param {unknown} [props.circumstances] a refusal is forgotten when this changes
 * @param {(entry: import("./host.js").Entry) => Promise<void>} props.onJoin
 */
export function JoinForm({ game, verb, teams = [], circumstances, onJoin }) {
  const { run, error } = useAction(circumstances);
  const options = useOptions(game?.playerOptions ?? []);
  return form(
    {
      class: "fields",
      onSubmit: submitting((fields) => {
        const team = String(new FormData(fields).get("team") ?? "") || undefined;
        return run(() => onJoin({ name: typedName() ?? "", options: options.values(), team }));
      }),
    },
    h(NameField, {}),
    teams.length > 0 &&
      label(
        { class: "field" },
        "Team",
        select(
          { name: "team" },
          option({ value: "" }, "Any"),
          ...teams.map((team) => option({ key: team, value: team }, team)),
        ),
      ),
    options.controls,
    button({ class: "button primary" }, verb),
    notice(error),
  );
}
