// Follows a mouse, a pen or a finger from press to release, once for each refresh of the screen.
import { eachFrame } from "./motion.js";

/**
 * @typedef {object} Grip what a press has taken hold of
 * @property {(event: PointerEvent) => void} move gets the pointer's newest event, which may be the press or the release
 * @property {() => void} end
 */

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

    /** @type {?PointerEvent} */
    let unseen = press;
    const catchUp = () => {
      if (unseen) grip.move(unseen);
      unseen = null;
      return true;
    };
    const stop = eachFrame(catchUp);
    const release = new AbortController();
    /** @param {PointerEvent} event */
    const note = (event) => {
      if (event.pointerId !== press.pointerId) return;
      unseen = event.type === "pointercancel" ? null : event;
      if (event.type === "pointermove") return event.stopPropagation();
      catchUp();
      stop();
      release.abort();
      held = false;
      grip.end();
    };
    for (const name of ["pointermove", "pointerup", "pointercancel"])
      window.addEventListener(name, note, { capture: true, signal: release.signal });
  });
}
