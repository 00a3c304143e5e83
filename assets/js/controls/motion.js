// Moves the controls by itself: gliding to a state, playing a slider, or repeating an action.
import { positionOf, stopAt } from "./values.js";

/** @typedef {import("../lib/host.js").State} State */

const GLIDE = 750; // ms
const SWEEP = 6000; // ms from one end of a slider to the other
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Call `step` now and at every refresh, for as long as it returns true.
 * @param {(elapsed: number) => boolean} step
 * @returns {() => void} stops it
 */
export function eachFrame(step) {
  const began = performance.now();
  let request = 0;
  const tick = () => {
    if (step(performance.now() - began)) request = requestAnimationFrame(tick);
  };
  tick();
  return () => cancelAnimationFrame(request);
}

/**
 * Call `show` with a share that eases from 0 to 1. With reduced motion it is 1 at once.
 * @param {(share: number) => void} show
 * @returns {() => void} stops it
 */
export function animate(show) {
  return eachFrame((elapsed) => {
    const share = calm.matches || elapsed >= GLIDE ? 1 : (1 - Math.cos((Math.PI * elapsed) / GLIDE)) / 2;
    show(share);
    return share < 1;
  });
}

/**
 * @param {Map<string, import("./values.js").Control>} controls
 * @param {State} from
 * @param {State} to
 * @returns {((share: number) => State) | null} the controls that can glide, part of the way; null if none has to
 */
export function between(controls, from, to) {
  const moving = [...controls.values()].filter(({ name, kind }) => {
    const smooth = kind === "Slider" || (kind === "Points" && from[name].length === to[name].length);
    return smooth && String(from[name]) !== String(to[name]);
  });
  /** @param {import("./values.js").Control} control @param {any} a @param {any} b @param {number} t */
  const mixed = (control, a, b, t) =>
    control.kind === "Slider"
      ? stopAt(control, (1 - t) * positionOf(control, a) + t * positionOf(control, b))
      : a.map((/** @type {number} */ start, /** @type {number} */ i) =>
          Number((start + t * (b[i] - start)).toFixed(4)),
        );
  if (!moving.length) return null;
  return (t) => Object.fromEntries(moving.map((each) => [each.name, mixed(each, from[each.name], to[each.name], t)]));
}

/** Fires "change" when it starts or stops. `doing` is "glide", "play", an action's label, or null. */
export class Motion extends EventTarget {
  /** @param {import("./values.js").Values} values @param {AbortSignal} signal */
  constructor(values, signal) {
    super();
    this.values = values;
    /** @type {?string} */
    this.doing = null;
    /** @type {State} */
    this.goal = {};
    this.cancel = () => {};
    values.addEventListener("touch", () => this.stop());
    signal.addEventListener("abort", () => this.cancel());
  }

  /** @param {string} doing @param {() => () => void} begin returns what cancels it */
  start(doing, begin) {
    this.values.set({});
    this.doing = doing;
    this.dispatchEvent(new Event("change"));
    this.cancel = begin();
  }

  stop() {
    if (!this.doing) return;
    this.cancel();
    if (this.doing === "glide") this.values.replace(this.goal); // an interrupted glide still arrives
    this.doing = null;
    this.values.settle();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {State} changes the complete changes to end with */
  glide(changes) {
    const { values } = this;
    const path = between(values.controls, values.all, { ...values.start, ...changes });
    this.start("glide", () => {
      this.goal = changes;
      return animate((share) => (path && share < 1 ? values.replace({ ...changes, ...path(share) }) : this.stop()));
    });
  }

  /** Sweep the main slider to and fro, or pause it. With reduced motion it goes in slow steps. */
  togglePlay() {
    const { values } = this;
    const slider = values.main;
    if (this.doing === "play" || !slider) return this.stop();
    this.start("play", () => {
      values.hold(slider);
      const start = positionOf(slider, values.all[slider.name]);
      return eachFrame((elapsed) => {
        const travelled = start + (calm.matches ? Math.floor(elapsed / 1000) / 10 : elapsed / SWEEP);
        values.move({ [slider.name]: stopAt(slider, 1 - Math.abs(1 - (travelled % 2))) });
        return true;
      });
    });
  }

  /**
   * Apply one step after another, slowly at first, until there is none.
   * @param {string} label
   * @param {() => State | null | undefined} next undefined while the last step is unanswered
   */
  repeat(label, next) {
    let [due, steps] = [0, 0];
    this.start(label, () =>
      eachFrame((elapsed) => {
        const change = next();
        if (change === null) this.stop();
        if (change && elapsed >= due) {
          due = elapsed + (calm.matches ? 0 : 400 / ++steps);
          this.values.move(change);
        }
        return change !== null;
      }),
    );
  }
}
