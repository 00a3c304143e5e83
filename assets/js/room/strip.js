// The strip across the top of the page, for as long as this tab is in a class.
import { saveCsv } from "../lib/csv.js";
import { button, el, fill, mirror, setText } from "../lib/dom.js";

/** @typedef {false | [label: string, act: () => void, main?: boolean]} Offer */

const HEADINGS = ["question", "page", "asked", "round", "answer", "right", "votes"];
const GOING_ON = "The lessons work as usual.";
/** @type {Record<string, string>} */
const FAREWELLS = {
  ended: `The class has ended. ${GOING_ON}`,
  expired: `The class has run out of time. ${GOING_ON}`,
  unknown: `The class is gone: it ended, or the server restarted. ${GOING_ON}`,
  full: `The class is full. ${GOING_ON}`,
  busy: "This server has too many classes just now. Try again in a minute.",
  replaced: "The class is now led from another tab.",
};

const text = el("span", { role: "status" });
const buttons = el("span", { class: "row" });
const strip = el("div", { class: "rw room", role: "region", "aria-label": "Class" }, text, buttons);
/** @type {Exclude<Offer, false>[]} */
let offered = [];

/** Where our dialogs go. */
export const lobby = () => strip;

/** @param {?string} words null takes it away @param {...Offer} offers */
export function showStrip(words, ...offers) {
  fill(document.documentElement, { "data-class": words && "" });
  if (!words) return strip.remove();
  const home = document.querySelector("dialog.poll[open]") ?? document.body; // all else is inert under that dialog
  if (strip.parentNode !== home) home.prepend(strip);
  offered = offers.filter((offer) => offer !== false);
  setText(text, words);
  mirror(
    buttons,
    offered,
    (index) => button("", () => offered[index][1]()),
    (node, [label, , main]) => setText(fill(node, { class: main ? "start" : "quiet" }), label),
  );
}

/** @param {import("./membership.js").Seat} seat @returns {Offer} */
export const talliesOf = ({ tallies, code }) =>
  tallies?.length > 0 && ["Save tallies", () => saveCsv(`class-${code}.csv`, [HEADINGS, ...tallies])];

/** @param {import("./membership.js").Seat} seat @param {() => void} leave @param {() => void} retry */
export function showFarewell(seat, leave, retry) {
  const mistyped = seat.over === "unknown" && !seat.admitted;
  const words = mistyped ? `No class has the code ${seat.code}.` : FAREWELLS[seat.over];
  showStrip(words, mistyped && ["Try again", retry, true], talliesOf(seat), [
    talliesOf(seat) ? "Discard them" : "Close",
    leave,
  ]);
}
