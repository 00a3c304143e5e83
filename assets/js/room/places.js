// Places on the site, as a presenter and a student compare them.

/** @typedef {import("../page/stage.js").Place} Place */

/** @param {?Place} [a] @param {?Place} [b] */
export const samePlace = (a, b) =>
  Boolean(a && b) && String(Object.entries(a).sort()) === String(Object.entries(b).sort());
