/** Values to and from bytes, by the codecs of a schema. A value outside its codec throws, in either direction. */
import { MAX_VARINT, Writer } from "./bytes.js";
import { CHAT } from "./chat-log.js";

/** @import { Reader } from "./bytes.js" */

const toUtf8 = new TextEncoder();
const fromUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Reads one whole value. @param {CabinetView.Codec} codec @param {Reader} reader */
export function decode(codec, reader) {
  reader.align();
  return read(codec, reader);
}

/**
 * @param {CabinetView.Codec} codec
 * @param {unknown} value
 * @param {string} name what to call the value in an error
 */
export function encode(codec, value, name = "the value") {
  const writer = new Writer();
  write(codec, value, writer, name);
  return writer.finish();
}

/**
 * Finds an input or a command, and its number on the wire.
 * @param {CabinetView.Schema} schema @param {"inputs" | "commands" | "events"} kind @param {string} name
 */
export function declared(schema, kind, name) {
  const index = schema[kind].findIndex((each) => each.name === name);
  if (index < 0) throw new TypeError(`"${name}" is not among the ${kind}: ${schema[kind].map((each) => each.name)}`);
  return { index, codec: schema[kind][index].codec };
}

/** One of the game's own. A screen has others than a player. @param {CabinetView.Schema} schema @param {CabinetView.Role} role @param {string} name */
export function commandNamed(schema, role, name) {
  const commands = role === "screen" ? (schema.features?.screenCommands ?? []) : schema.commands;
  const own = commands.map((each) => each.name).filter((each) => each !== CHAT);
  if (!own.includes(name))
    throw new TypeError(`"${name}" is not among the ${role === "screen" ? "screen's " : ""}commands: ${own}`);
  return declared({ ...schema, commands }, "commands", name);
}

/** @param {CabinetView.Codec} codec @param {Reader} reader @returns {CabinetView.Value} */
function read(codec, reader) {
  switch (codec.type) {
    case "int":
      return within(reader.number(codec.wire), codec.min, codec.max, "a number");
    case "float":
      return within(reader.number("f32"), Math.fround(codec.min), Math.fround(codec.max), "a number");
    case "bool":
      return reader.bool();
    case "string":
      return fromUtf8.decode(reader.bytes(within(reader.number("u16"), 0, codec.maxBytes, "a string's length")));
    case "enum":
      return codec.values[within(reader.number("u8"), 0, codec.values.length - 1, "an enum's index")];
    case "optional":
      return reader.bool() ? read(codec.of, reader) : null;
    case "list": {
      const length = within(reader.number(countWire(codec)), 0, codec.max, "a list's length");
      return Array.from({ length }, () => read(codec.of, reader));
    }
    case "entity":
    case "player":
      return reader.varint();
    case "struct":
      return Object.fromEntries(codec.fields.map((field) => [field.name, read(field.codec, reader)]));
    case "grid":
      throw new TypeError("a grid is read by chunk");
  }
}

/** @param {CabinetView.Codec} codec @param {CabinetView.Value} value @param {Writer} writer @param {string} name */
function write(codec, value, writer, name) {
  /** @param {boolean} holds @param {string} what */
  const expect = (holds, what) => {
    if (!holds) throw new TypeError(`${name} must be ${what}, not ${JSON.stringify(value)}`);
  };
  switch (codec.type) {
    case "int":
      expect(Number.isInteger(value), "a whole number");
      writer.number(codec.wire, within(value, codec.min, codec.max, name));
      break;
    case "float":
      expect(typeof value === "number", "a number");
      writer.number("f32", within(Math.fround(value), Math.fround(codec.min), Math.fround(codec.max), name));
      break;
    case "bool":
      expect(typeof value === "boolean", "true or false");
      writer.bool(value);
      break;
    case "string": {
      expect(typeof value === "string", "a string");
      const bytes = toUtf8.encode(value);
      writer.number("u16", within(bytes.length, 0, codec.maxBytes, `the size in bytes of ${name}`)).bytes(bytes);
      break;
    }
    case "enum":
      expect(codec.values.includes(value), `one of ${codec.values.join(", ")}`);
      writer.number("u8", codec.values.indexOf(value));
      break;
    case "optional":
      writer.bool(value !== null);
      if (value !== null) write(codec.of, value, writer, name);
      break;
    case "list":
      expect(Array.isArray(value), "an array");
      writer.number(countWire(codec), within(value.length, 0, codec.max, `the length of ${name}`));
      for (const element of value) write(codec.of, element, writer, `each of ${name}`);
      break;
    case "entity":
    case "player":
      expect(Number.isInteger(value), "an ID");
      writer.varint(within(value, 0, MAX_VARINT, name));
      break;
    case "struct":
      expect(typeof value === "object" && value !== null, "an object");
      for (const field of codec.fields) write(field.codec, value[field.name], writer, `${name}.${field.name}`);
      break;
    case "grid":
      throw new TypeError("a client sends no grid");
  }
}

/** @param {{max: number}} list */
function countWire(list) {
  return list.max < 256 ? "u8" : "u16";
}

/** @param {number} value @param {number} min @param {number} max @param {string} name */
function within(value, min, max, name) {
  if (value >= min && value <= max) return value;
  throw new RangeError(`${name} must be from ${min} to ${max}, not ${value}`);
}

/** The cells of one chunk of a grid. @param {{width: number, height: number, max: number, chunk: number}} grid @param {number} index @param {Reader} reader */
export function decodeChunk({ width, height, max, chunk }, index, reader) {
  const length = Math.min(chunk, width * height - index * chunk);
  return max > 255 ? Uint16Array.from({ length }, () => reader.number("u16")) : reader.bytes(length);
}
