/** Form controls made from codecs. */

/** @typedef {{element: HTMLElement, value(): CabinetView.Value}} Field */

const LONGEST_LINE_BYTES = 500;

/**
 * A labelled control for any value that a client can send. Check its form's validity before asking for its value.
 * @param {string} label @param {CabinetView.Codec} codec @param {CabinetView.Value} [initial]
 * @returns {Field}
 */
export function createField(label, codec, initial) {
  switch (codec.type) {
    case "int":
    case "float":
      return numberField(label, codec.min, codec.max, codec.type === "int" ? "1" : "any", initial);
    case "entity":
    case "player":
      return numberField(label, 0, 2 ** 31 - 1, "1", initial);
    case "bool": {
      const input = element("input", { type: "checkbox", checked: initial ?? false });
      return labelled(label, input, () => input.checked);
    }
    case "string": {
      const value = initial ?? "";
      const input =
        codec.maxBytes > LONGEST_LINE_BYTES
          ? element("textarea", { rows: 3, value })
          : element("input", { type: "text", value });
      input.oninput = () => {
        const excess = new TextEncoder().encode(input.value).length - codec.maxBytes;
        input.setCustomValidity(excess > 0 ? `This is too long: it may take ${codec.maxBytes} bytes.` : "");
      };
      return labelled(label, input, () => input.value);
    }
    case "enum": {
      const options = codec.values.map((value) => new Option(value.replaceAll("_", " "), value));
      const select = element("select", {}, ...options);
      select.value = initial ?? codec.values[0];
      return labelled(label, select, () => select.value);
    }
    case "optional": {
      const given = createField("given", { type: "bool" });
      const inner = createField("value", codec.of);
      return group(label, [given, inner], () => (given.value() ? inner.value() : null));
    }
    case "list":
      return listField(label, codec.max, codec.of);
    case "struct": {
      const fields = codec.fields.map((field) => createField(field.name, field.codec));
      return group(label, fields, () => Object.fromEntries(codec.fields.map((f, i) => [f.name, fields[i].value()])));
    }
    case "grid":
      throw new TypeError("a client sends no grid");
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} label @param {number} min @param {number} max @param {string} step @param {number} [initial] */
function numberField(label, min, max, step, initial = Math.max(min, Math.min(max, 0))) {
  const range = { min: `${min}`, max: `${max}`, step };
  const input = element("input", { type: "number", required: true, ...range, value: `${initial}` });
  return labelled(label, input, () => input.valueAsNumber);
}

/** @param {string} label @param {number} max @param {CabinetView.Codec} codec */
function listField(label, max, codec) {
  /** @type {Field[]} */
  const items = [];
  const length = numberField("length", 0, max, "1");
  const list = group(label, [length], () => items.map((item) => item.value()));
  length.element.oninput = () => {
    const wanted = Math.max(0, Math.min(max, length.value() || 0));
    for (const item of items.splice(wanted)) item.element.remove();
    while (items.length < wanted) items.push(createField(`${items.length + 1}`, codec));
    list.element.append(...items.map((item) => item.element));
  };
  return list;
}

/** @param {string} label @param {HTMLElement} control @param {Field["value"]} value @returns {Field} */
function labelled(label, control, value) {
  return { element: element("label", { className: "field" }, element("span", {}, label), control), value };
}

/** @param {string} label @param {Field[]} fields @param {Field["value"]} value @returns {Field} */
function group(label, fields, value) {
  const children = fields.map((field) => field.element);
  return { element: element("fieldset", {}, element("legend", {}, label), ...children), value };
}
