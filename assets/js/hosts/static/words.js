// A page's plain words. They are on show while the renderer is on its way, or while Python is needed to read the link.

/** @param {HTMLElement} main @param {HTMLElement} words @param {?string} step that the link names */
export function showWords(main, words, step) {
  if (words.parentNode === main) return;
  main.replaceChildren(words);
  scrollTo(0, document.getElementById(`words-${step}`)?.offsetTop ?? 0);
}

/**
 * The step that the reader has got to in the words. After the last comes the ending.
 * @param {HTMLElement} words
 * @param {number} linked the one that the link names, or −1. It stands for as long as it is in sight
 * @returns {number | undefined} nothing, unless they have moved on
 */
export function reached(words, linked) {
  if (!document.contains(words) || !scrollY) return;
  const boxes = [...words.querySelectorAll(".step, .ending")].map((part) => part.getBoundingClientRect());
  if (boxes[linked]?.bottom >= 0 && boxes[linked].top < innerHeight) return;
  const begun = boxes.findLastIndex(({ top }) => top < innerHeight / 2);
  return Math.max(0, begun);
}
