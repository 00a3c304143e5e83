// "Try this": one click sets the controls, and a sentence says what to notice.
import { button, el, fill, setText } from "./dom.js";

/** @typedef {{label: string, set: import("./site.js").State, notice: string}} Experiment */

export class Experiments {
  /**
   * @param {Experiment[]} list
   * @param {string} hint shown while no experiment is
   * @param {import("./motion.js").Motion} motion
   */
  constructor(list, hint, motion) {
    Object.assign(this, { list, hint, motion });
    const { values } = motion;
    /** The last one chosen, for stepping on from. −1 is the lesson as it opened. */
    this.step = -1;
    this.buttons = list.map(({ label }, index) =>
      button(label, () => this.choose(this.showing === index ? -1 : index)),
    );
    this.sentence = el("p", { class: "sentence", "aria-live": "polite" });
    const row =
      list.length > 0 && el("div", { class: "row" }, el("span", { class: "eyebrow" }, "Try this"), ...this.buttons);
    this.node = el("div", { class: "experiments" }, row, this.sentence);

    // A sentence quotes its own state's numbers, so it goes when the controls move on. A link can arrive at one.
    const matches = ({ set }) =>
      Object.entries({ ...values.defaults, ...set }).every(
        ([name, value]) => String(values.all[name]) === String(value),
      );
    values.addEventListener("input", () => {
      if (motion.doing !== "glide" || motion.goal !== list[this.showing]?.set) this.show(-1);
    });
    if (Object.keys(values.changes).length) this.step = list.findIndex(matches);
    /** The reader's own settings, from before the first experiment. */
    this.own = {};
    this.show(this.step);
  }

  /** @param {number} index −1 goes back to the reader's own settings */
  choose(index) {
    this.motion.stop();
    if (this.step < 0) this.own = this.motion.values.changes;
    this.step = index;
    this.show(index);
    this.motion.glide(this.list[index]?.set ?? this.own);
  }

  /** @param {number} index */
  show(index) {
    if (index === this.showing) return;
    this.showing = index;
    for (const [place, node] of this.buttons.entries()) fill(node, { "aria-pressed": place === index });
    setText(this.sentence, this.list[index]?.notice ?? this.hint);
    this.sentence.classList.toggle("hint", index < 0);
  }
}
