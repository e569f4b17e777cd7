/** @param {string} text */
function plain(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[’ʼ]/g, "'");
}

/**
 * Whether a text holds every word of a query, whatever the case and accents.
 * @param {string} text
 * @param {string} query
 */
export function matches(text, query) {
  const searched = plain(text);
  return plain(query.replace(/(\d),(?=\d)/g, "$1."))
    .split(/\s+/)
    .every((word) => searched.includes(word));
}
