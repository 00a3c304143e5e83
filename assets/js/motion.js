// Moves the controls by itself: gliding to a state, playing a slider, or repeating an action.
import { positionOf, stopAt } from "./values.js";

const GLIDE = 700; // ms
const SWEEP = 6000; // ms from one end of a slider to the other
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Fires "change" when it starts or stops. `doing` is "glide", "play", an action's label, or null. */
export class Motion extends EventTarget {
  /** @param {import("./values.js").Values} values @param {AbortSignal} signal */
  constructor(values, signal) {
    super();
    this.values = values;
    this.doing = null;
    values.addEventListener("touch", () => this.stop());
    signal.addEventListener("abort", () => cancelAnimationFrame(this.request));
  }

  /** @param {string} doing @param {(elapsed: number) => boolean} step returns whether to go on */
  start(doing, step) {
    this.stop();
    this.doing = doing;
    const began = performance.now();
    const tick = () => {
      if (step(performance.now() - began)) this.request = requestAnimationFrame(tick);
      else this.stop();
    };
    this.dispatchEvent(new Event("change"));
    tick();
  }

  stop() {
    if (!this.doing) return;
    cancelAnimationFrame(this.request);
    if (this.doing === "glide") this.values.replace(this.goal); // an interrupted glide still arrives
    this.doing = null;
    this.values.settle();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {import("./site.js").State} changes the complete changes to end with */
  glide(changes) {
    const { values } = this;
    const from = values.all;
    const to = { ...values.defaults, ...changes };
    const moving = [...values.controls.values()].filter(({ name, kind }) => {
      const smooth = kind === "Slider" || (kind === "Points" && from[name].length === to[name].length);
      return smooth && String(from[name]) !== String(to[name]);
    });
    this.stop();
    this.goal = changes;
    this.start("glide", (elapsed) => {
      if (calm.matches || !moving.length || elapsed >= GLIDE) return false;
      const t = (1 - Math.cos((Math.PI * elapsed) / GLIDE)) / 2;
      const between = (control, a, b) =>
        control.kind === "Slider"
          ? stopAt(control, (1 - t) * positionOf(control, a) + t * positionOf(control, b))
          : a.map((start, index) => Number((start + t * (b[index] - start)).toFixed(4)));
      const now = moving.map((control) => [control.name, between(control, from[control.name], to[control.name])]);
      values.replace({ ...changes, ...Object.fromEntries(now) });
      return true;
    });
  }

  /** Sweep the main slider to and fro, or pause it. With reduced motion it goes in slow steps. */
  togglePlay() {
    const { values } = this;
    const slider = values.main;
    const playing = this.doing === "play";
    this.stop();
    if (playing || !slider) return;
    const start = positionOf(slider, values.all[slider.name]);
    this.start("play", (elapsed) => {
      const travelled = start + (calm.matches ? Math.floor(elapsed / 1000) / 10 : elapsed / SWEEP);
      values.replace({ ...values.changes, [slider.name]: stopAt(slider, 1 - Math.abs(1 - (travelled % 2))) });
      return true;
    });
  }

  /**
   * Apply one step after another, slowly at first, until there is none.
   * @param {string} label
   * @param {() => import("./site.js").State | null | undefined} next undefined while the last step is unanswered
   */
  repeat(label, next) {
    let due = 0;
    let steps = 0;
    this.start(label, (elapsed) => {
      const change = next();
      if (change && elapsed >= due) {
        due = elapsed + (calm.matches ? 0 : 400 / ++steps);
        this.values.replace({ ...this.values.changes, ...change });
      }
      return change !== null;
    });
  }
}
