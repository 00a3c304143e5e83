// What a class can see of the page on show, and do to it. The pages know nothing else of classes.

/**
 * @typedef {{path: string, step?: string, posed?: boolean, q?: string, version?: number}} Place
 *
 * @typedef {object} Asked a question or a task that is on screen
 * @property {string} prompt in HTML
 * @property {import("../quiz/question.js").Option[]} [choices] if it has none, it is done by hand
 * @property {Element[]} [buttons] one for each choice
 * @property {(index: number) => void} [show] a choice's verdict and reply
 * @property {() => void} [reveal]
 * @property {() => boolean} [told] whether its answer is on show
 * @property {() => void} [clear]
 *
 * @typedef {object} Stage
 * @property {() => Place} place
 * @property {(place: Place) => void} goTo a place on this page
 * @property {() => ?import("../figure/figure.js").Figure} figure
 * @property {(changes: import("../lib/host.js").State) => void} stand on these values, without keeping them
 * @property {() => ?Asked} asked
 */

/** Fires "change" when there is another page, place or view. `current` is null while a page is on its way. */
export const stages = Object.assign(new EventTarget(), { current: /** @type {?Stage} */ (null) });

export const stageChanged = () => stages.dispatchEvent(new Event("change"));

/** @param {Stage} stage @param {AbortSignal} signal */
export function takeStage(stage, signal) {
  stages.current = stage;
  signal.addEventListener("abort", () => {
    if (stages.current === stage) stages.current = null;
  });
  stageChanged();
}

/**
 * Ask before acting on an answer or a command, which a class may take for itself.
 * @param {"answering" | "command"} what
 * @param {number | string} [detail] the option, or the command's name
 */
export const unclaimed = (what, detail) => stages.dispatchEvent(new CustomEvent(what, { detail, cancelable: true }));

window.addEventListener("popstate", () => {
  stages.current = null;
});
