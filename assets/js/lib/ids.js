// Names that no one can guess, and short names for long texts.

/** @returns {string} 32 hex digits. crypto.randomUUID does not exist on a classroom's plain http address */
export const randomKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** FNV-1a, with its high bits folded down. Stored formats depend on it. @param {string} text @returns {number} */
export function hash(text) {
  let sum = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) sum = Math.imul(sum ^ byte, 0x01000193);
  return (sum ^ (sum >>> 15)) >>> 0;
}
