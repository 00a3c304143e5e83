// Moves the controls by itself: gliding to a state, playing a slider, or repeating an action.
import { positionOf, stopAt } from "./values.js";

/**
 * @typedef {import("../lib/host.js").State} State
 * @typedef {import("./values.js").Control} Control
 * @typedef {{way: import("./values.js").Way, change: State}} Passing how far a glide has got
 */

const TICK = 1000 / 60; // ms
const GLIDE = 45; // ticks
const SWEEP = 6000; // ms from one end of a slider to the other
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Call `step` now and at every refresh, for as long as it returns true.
 * @param {(elapsed: number) => boolean} step gets the ms since the first refresh, by the display's steady clock
 * @returns {() => void} stops it
 */
export function eachFrame(step) {
  let [began, request] = [0, 0];
  /** @param {number} now */
  const tick = (now) => {
    began ||= now;
    if (step(now - began)) request = requestAnimationFrame(tick);
  };
  tick(0);
  return () => cancelAnimationFrame(request);
}

/** @param {Control} control @param {any} a @param {any} b @param {number} t @returns {any} that share of the way */
function mixed(control, a, b, t) {
  if (control.kind === "Slider") return stopAt(control, (1 - t) * positionOf(control, a) + t * positionOf(control, b));
  return a.map((/** @type {number} */ start, /** @type {number} */ i) =>
    Number((start + t * (b[i] - start)).toFixed(4)),
  );
}

/**
 * Ease the controls that can glide from one state to another. The states on the way do not depend on the timing, so
 * their frames can be fetched ahead, and serve every reader.
 * @param {Map<string, Control>} controls
 * @param {State} from
 * @param {State} to
 * @param {(passing: ?Passing) => void} show gets null on arrival, which with reduced motion is at once
 * @returns {() => void} stops it
 */
export function ease(controls, from, to, show) {
  const moving = [...controls.values()].filter(({ name, kind }) => {
    const smooth = kind === "Slider" || (kind === "Points" && from[name].length === to[name].length);
    return smooth && String(from[name]) !== String(to[name]);
  });
  const ticks = Array.from({ length: moving.length && !calm.matches ? GLIDE : 0 }, (_, tick) => {
    const share = (1 - Math.cos((Math.PI * tick) / GLIDE)) / 2;
    return JSON.stringify(moving.map((each) => [each.name, mixed(each, from[each.name], to[each.name], share)]));
  });
  const changes = new Map(ticks.map((text) => [text, Object.fromEntries(JSON.parse(text))])); // without repeats
  const way = [...changes.values()];
  return eachFrame((elapsed) => {
    const change = changes.get(ticks[Math.round(elapsed / TICK)]);
    show(change ? { way, change } : null);
    return Boolean(change);
  });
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
    const from = values.all;
    this.start("glide", () => {
      this.goal = changes;
      return ease(values.controls, from, { ...values.start, ...changes }, (passing) => {
        if (!passing) return this.stop();
        values.way = passing.way;
        values.replace({ ...changes, ...passing.change });
      });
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
