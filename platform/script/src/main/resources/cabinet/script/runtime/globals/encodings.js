// UTF-8 and base64 as the web has them, which JavaScript itself does not.

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** In a string with a character for each byte: a run of ASCII, a longer character, or as much of one as is there. */
const UTF8_PIECE =
  /([\0-\x7f]+)|([\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]|(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf])[\x80-\xbf])|(\xe0[\xa0-\xbf]?|\xed[\x80-\x9f]?|[\xe1-\xef][\x80-\xbf]?|(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]?|[\xc2-\xf4])|./gs;

export class TextEncoder {
  encoding = "utf-8";

  encode(text = "") {
    const bytes = unescape(encodeURIComponent(String(text).replace(/\p{Surrogate}/gu, "\ufffd")));
    return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  }

  /** @param {string} text @param {Uint8Array} target */
  encodeInto(text, target) {
    let read = 0;
    let written = 0;
    for (const character of text) {
      const bytes = this.encode(character);
      if (written + bytes.length > target.length) break;
      target.set(bytes, written);
      read += character.length;
      written += bytes.length;
    }
    return { read, written };
  }
}

export class TextDecoder {
  encoding = "utf-8";
  /** The start of a character whose end is in the next part of a stream. */
  #unfinished = "";
  #atStart = true;

  constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
    if (!/^\s*utf-?8\s*$/i.test(label)) throw new RangeError(`a script's TextDecoder reads only UTF-8, not ${label}`);
    this.fatal = fatal;
    this.ignoreBOM = ignoreBOM;
  }

  /** @param {ArrayBuffer | ArrayBufferView} input */
  decode(input = new ArrayBuffer(0), { stream = false } = {}) {
    const view = ArrayBuffer.isView(input)
      ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
      : new Uint8Array(input);
    const bytes = this.#unfinished + Array.from(view, (byte) => String.fromCharCode(byte)).join("");
    this.#unfinished = "";
    const text = bytes.replace(UTF8_PIECE, (piece, ascii, character, begun, at) => {
      if (ascii || character) return ascii ?? decodeURIComponent(escape(character));
      if (begun && stream && at + piece.length === bytes.length) {
        this.#unfinished = piece;
        return "";
      }
      if (this.fatal) throw new TypeError("the bytes are not UTF-8");
      return "\ufffd";
    });
    const marked = this.#atStart && !this.ignoreBOM && text.startsWith("\ufeff");
    this.#atStart = !stream || (this.#atStart && text === "");
    return marked ? text.slice(1) : text;
  }
}

/** @param {string} text */
export function atob(text) {
  const padded = String(text).replace(/[\t\n\f\r ]/g, "");
  const digits = padded.length % 4 === 0 ? padded.replace(/==?$/, "") : padded;
  if (digits.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(digits)) throw invalid("atob takes base64");
  return digits.replace(/.{1,4}/g, (group) => {
    const bits = [...group.padEnd(4, "A")].reduce((sum, digit) => sum * 64 + BASE64.indexOf(digit), 0);
    return String.fromCharCode(bits >> 16, (bits >> 8) & 255, bits & 255).slice(0, group.length - 1);
  });
}

/** @param {string} text */
export function btoa(text) {
  if (/[\u0100-\uffff]/.test(text))
    throw invalid("btoa takes characters up to 255; encode others with TextEncoder first");
  return String(text).replace(/.{1,3}/gs, (group) => {
    const bits = [...group.padEnd(3, "\0")].reduce((sum, byte) => sum * 256 + byte.charCodeAt(0), 0);
    const digits = [18, 12, 6, 0].map((shift) => BASE64[(bits >> shift) & 63]).join("");
    return digits.slice(0, group.length + 1).padEnd(4, "=");
  });
}

/** @param {string} message */
function invalid(message) {
  return Object.assign(new Error(message), { name: "InvalidCharacterError" });
}
