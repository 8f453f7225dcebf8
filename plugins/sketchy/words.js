const LONGEST_WORD = 30;
/** The letters that Unicode does not take apart into a plain one and an accent. @type {Record<string, string>} */
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const GAP = /(?:[\s\p{P}\p{Cf}]|\ufe0f)+/u;

/** Those of a list that somebody has typed or pasted, each once. @param {string} list */
export function wordsIn(list) {
  const typed = list.split(/[,;\t\r\n，、；،]/).map((word) => word.normalize("NFC").trim().replace(/\s+/g, " "));
  const usable = typed
    .map((word) => [...word].slice(0, LONGEST_WORD).join(""))
    .filter((word) => partsOf(word).length > 0);
  const keys = usable.map((word) => partsOf(word).join(""));
  return usable.filter((_, index) => keys.indexOf(keys[index]) === index);
}

/**
 * Case, accents, spaces and punctuation do not count. A guess is close if it is a letter off, or has the word among others.
 * @param {string} guess @param {string} word
 * @returns {"right" | "close" | "wrong"}
 */
export function judge(guess, word) {
  const wanted = partsOf(word).join("");
  const parts = partsOf(guess);
  if (parts.join("") === wanted) return "right";
  for (let first = 0; first < parts.length; first++) {
    let run = "";
    for (let last = first; last < parts.length && run.length <= wanted.length; last++) {
      run += parts[last];
      if (run === wanted || (wanted.length > 3 && isOneLetterOff(run, wanted))) return "close";
    }
  }
  // Some scripts put no spaces between words, and a longer word may be hidden in a longer one.
  return (wanted.length > 3 || /[^a-z]/.test(wanted)) && parts.join("").includes(wanted) ? "close" : "wrong";
}

/** A line for each letter, except for those that are given away. @param {string} word @param {number[]} given indexes */
export function hintOf(word, given = []) {
  return [...word].map((letter, index) => (GAP.test(letter) || given.includes(index) ? letter : "_")).join("");
}

/** @param {string} text */
function partsOf(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN[letter]);
  return plain.split(GAP).filter(Boolean);
}

/** @param {string} a @param {string} b */
function isOneLetterOff(a, b) {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  return x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1);
}
