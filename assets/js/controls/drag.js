// Follows a mouse, a pen or a finger from press to release, once for each refresh of the screen.
import { eachFrame } from "./motion.js";

/**
 * @typedef {object} Grip what a press has taken hold of
 * @property {(event: PointerEvent) => void} move gets the pointer's newest event, which may be the press or the release
 * @property {() => void} end
 */

const REPORTS = /** @type {const} */ (["pointermove", "pointerup"]);

/** The surfaces that are held, and how to let go of each. @type {Map<HTMLElement, () => void>} */
const held = new Map();

/** @param {Element} region */
export function letGoOutside(region) {
  for (const [surface, letGo] of held) if (!region.contains(surface)) letGo();
}

/**
 * A pointer may report several times between two refreshes, and a slow processor has no time for the ones never seen.
 * So a report is only noted, and goes no further: not to the host's listeners, nor as a mouse event to the browser's.
 * @param {HTMLElement} surface
 * @param {(press: PointerEvent) => ?Grip} take
 */
export function draggable(surface, take) {
  surface.addEventListener("pointerdown", (press) => {
    const grip = press.button === 0 && !held.has(surface) && take(press);
    if (!grip) return;
    press.preventDefault();
    surface.setPointerCapture(press.pointerId);

    const hold = new AbortController();
    /** @type {?PointerEvent} */
    let unseen = press;
    const letGo = () => {
      hold.abort();
      held.delete(surface);
      grip.end();
    };
    held.set(surface, letGo);
    /** @param {PointerEvent} event */
    const note = (event) => {
      if (event.pointerId !== press.pointerId) return;
      if (event.type === "pointerup") {
        grip.move(event);
        return letGo();
      }
      unseen = event;
      event.stopPropagation();
    };
    for (const name of REPORTS) window.addEventListener(name, note, { capture: true, signal: hold.signal });
    eachFrame(() => {
      if (hold.signal.aborted) return false;
      // A scroll, a menu or a change of page may have taken the pointer away.
      if (!surface.hasPointerCapture(press.pointerId)) letGo();
      else if (unseen) grip.move(unseen);
      unseen = null;
      return true;
    });
  });
  surface.addEventListener("mousedown", (event) => held.has(surface) && event.preventDefault()); // some browsers send it regardless
}
