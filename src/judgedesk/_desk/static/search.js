// _clubs/nicknames.py searches in the same three ways, and one list of cases tests both.

// A shorter word must begin a name, unless it is spelled right: one letter on another key finds everyone.
const SHORT = 3;

/**
 * @param {string} from
 * @param {string[]} to
 */
function swapping(from, to) {
  const table = new Map([...from].map((letter, at) => [letter, to[at]]));
  return (/** @type {string} */ text) => [...text].map((letter) => table.get(letter) ?? letter).join("");
}

const lookAlikes = swapping("авекмнорстухіѕј", [..."abekmhopctyxisj"]);
const onKeys = swapping('йцукенгшщзхїъфіывапролджєэячсмитьбюёґñ{}:"<>~', [
  ..."qwertyuiop[]]assdfghjkl;''zxcvbnm,.`\\;[];',.`",
]);
const sounded = swapping("абвгґдезиіыклмнопрстуфхэєwyjgqxжцчшщюяьъ'", [
  ..."abvhhdeziiiklmnoprstufheeviihkh",
  ...["zh", "ts", "ch", "sh", "shch", "iu", "ia", "", "", ""],
]);

/** @param {string} text */
function bare(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[’ʼ]/g, "'");
}

/** @type {((text: string) => string)[]} */
const MISTYPED = [
  (text) => onKeys(text.toLowerCase().normalize("NFC")),
  (text) => sounded(bare(text).replaceAll("kh", "h")),
];

/**
 * Whether a text has each word of a query: by its letters' shapes, their keys or their sounds.
 * @param {string} text
 * @param {string} query
 */
export function matches(text, query) {
  const words = query.replace(/(\d),(?=\d)/g, "$1.").match(/\S+/g) ?? [];
  return words.every(
    (word) =>
      lookAlikes(bare(text)).includes(lookAlikes(bare(word))) ||
      MISTYPED.some((fold) => fold(word) && ` ${fold(text)}`.includes((word.length < SHORT ? " " : "") + fold(word))),
  );
}
