// Follows a mouse, a pen or a finger from press to release, once for each refresh of the screen.
import { eachFrame } from "./motion.js";

/**
 * @typedef {object} Grip what a press has taken hold of
 * @property {(event: PointerEvent) => void} move gets the pointer's newest event, which may be the press or the release
 * @property {() => void} end
 */

const REPORTS = /** @type {const} */ (["pointermove", "pointerup"]);

/**
 * A pointer may report several times between two refreshes, and a slow processor has no time for the ones never seen.
 * So a report is only noted, and goes no further: not to the host's listeners, nor as a mouse event to the browser's.
 * @param {HTMLElement} surface
 * @param {(press: PointerEvent) => ?Grip} take
 */
export function draggable(surface, take) {
  let held = false;
  surface.addEventListener("pointerdown", (press) => {
    const grip = press.button === 0 && !held && take(press);
    if (!grip) return;
    held = true;
    press.preventDefault();
    surface.setPointerCapture(press.pointerId);

    const hold = new AbortController();
    /** @type {?PointerEvent} */
    let unseen = press;
    const letGo = () => {
      hold.abort();
      held = false;
      grip.end();
    };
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
    // A scroll would bring on the next step, and take away the picture of what is held.
    window.addEventListener("wheel", (event) => event.preventDefault(), { passive: false, signal: hold.signal });
    eachFrame(() => {
      if (hold.signal.aborted) return false;
      // A finger's scroll, a menu or a change of page may have taken the pointer away.
      if (!surface.hasPointerCapture(press.pointerId)) letGo();
      else if (unseen) grip.move(unseen);
      unseen = null;
      return true;
    });
  });
  surface.addEventListener("mousedown", (event) => held && event.preventDefault()); // some browsers send it regardless
}
