/**
 * The default way to draw between two values: numbers move in a straight line, and all else changes on arrival.
 * @param {CabinetView.Codec} codec
 * @returns {CabinetView.Blend}
 */
export function blendOf(codec) {
  switch (codec.type) {
    case "int":
    case "float":
      return (from, to, fraction) => from + (to - from) * fraction;
    case "optional": {
      const blend = blendOf(codec.of);
      return (from, to, fraction) => (from === null || to === null ? from : blend(from, to, fraction));
    }
    case "list": {
      const blend = blendOf(codec.of);
      return (/** @type {unknown[]} */ from, to, fraction) =>
        from.length === to.length ? from.map((element, i) => blend(element, to[i], fraction)) : from;
    }
    case "struct": {
      const fields = codec.fields.map(({ name, codec }) => ({ name, blend: blendOf(codec) }));
      return (from, to, fraction) =>
        Object.fromEntries(fields.map(({ name, blend }) => [name, blend(from[name], to[name], fraction)]));
    }
    default:
      return (from) => from;
  }
}
