// Which step the reader has scrolled to. The scroll itself is the browser's: this only watches it, or asks for one.
import { calm } from "../controls/motion.js";

const LINE = 0.5; // a step begins when its top has risen this far up the room that the text has
const STILL = 200; // ms without a scroll

export class Story {
  /**
   * @param {HTMLElement} node its `--scrolls` says whether the steps are laid out one after another
   * @param {HTMLElement[]} steps
   * @param {(index: number) => void} reach
   * @param {AbortSignal} signal
   */
  constructor(node, steps, reach, signal) {
    this.node = node;
    this.steps = steps;
    this.read = -1;
    /** Where a scroll that we asked for is going, and how far it still has to go. @type {?{y: number, left: number}} */
    this.aim = null;
    const onscroll = () => {
      if (!this.scrolls) return;
      const left = this.aim && Math.abs(this.aim.y - scrollY);
      const ours = this.aim && left <= this.aim.left; // going the other way, the reader has taken over
      this.aim = ours && left > 1 ? { ...this.aim, left } : null;
      const [before, now] = [this.read, this.atLine()];
      this.read = now;
      if (!ours && now !== before) reach(now);
      this.whenStill();
    };
    // A drag or a button can hold a step while the text moves on. Once all is still, what is on screen wins.
    let waits = 0;
    this.whenStill = async () => {
      const mine = ++waits;
      await new Promise((resolve) => setTimeout(resolve, STILL));
      // A busy page runs its timers before it hears of a scroll, which only a refresh reports.
      for (let refresh = 0; refresh < 2 && mine === waits; refresh++) await new Promise(requestAnimationFrame);
      if (mine !== waits) return;
      this.aim = null;
      if (!signal.aborted && !this.showsPresentStep) reach(this.atLine());
    };
    window.addEventListener("scroll", onscroll, { signal, passive: true });
    window.addEventListener("pointerup", this.whenStill, { signal });
    const release = () => {
      this.aim = null;
    };
    for (const name of ["wheel", "touchmove"]) window.addEventListener(name, release, { signal, passive: true });
  }

  get scrolls() {
    return getComputedStyle(this.node).getPropertyValue("--scrolls") === "1";
  }

  /** The px at the top of the window that are taken by the masthead, and on a phone by the figure. */
  get covered() {
    return Number.parseFloat(getComputedStyle(this.steps[0]).scrollMarginTop);
  }

  get line() {
    return innerHeight - LINE * (innerHeight - this.covered);
  }

  get showsPresentStep() {
    const { top, bottom } = this.steps.find((step) => step.ariaCurrent).getBoundingClientRect();
    return !this.scrolls || (top < innerHeight && bottom > this.line);
  }

  /** Whether the reader has gone on to what follows the last step. */
  get over() {
    return this.scrolls && !this.aim && this.steps.at(-1).getBoundingClientRect().bottom < this.line;
  }

  atLine() {
    const { line } = this;
    return Math.max(
      0,
      this.steps.findLastIndex((step) => step.getBoundingClientRect().top <= line),
    );
  }

  /** Take the present scroll position as read, so that only a move from it reaches another step. */
  rest() {
    this.read = this.atLine();
  }

  /** @param {number} index @param {boolean} smooth */
  scrollTo(index, smooth) {
    const top = scrollY + this.steps[index].getBoundingClientRect().top - this.covered;
    const most = document.documentElement.scrollHeight - innerHeight;
    const y = this.scrolls && (index || smooth) ? Math.min(Math.round(top), most) : 0;
    const left = Math.abs(y - scrollY);
    this.aim = left > 1 ? { y, left } : null;
    scrollTo({ top: y, behavior: smooth && !calm.matches ? "smooth" : "instant" });
    this.rest();
    if (this.aim) this.whenStill(); // a wait that began before this scroll no longer counts
  }
}
