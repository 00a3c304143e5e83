// One step of a lesson: its words, and the controls, task and question that sit in them.
import { Motion } from "../controls/motion.js";
import { Values } from "../controls/values.js";
import { buildWidgets } from "../controls/widgets.js";
import { button, el, fill, setText, written } from "../lib/dom.js";
import { buildQuestion } from "../quiz/question.js";
import { Memory } from "./memory.js";
import { buildReadings } from "./readings.js";

/**
 * @typedef {import("../lib/host.js").State} State
 * @typedef {object} Words all of them HTML, but for the id and the labels
 * @property {string} id
 * @property {string} headline
 * @property {string} text
 * @property {[string, string][]} numbers each with its label
 * @property {?{do: string, done: string}} [task]
 * @property {?(import("../quiz/question.js").Choices & {then: State})} [predict]
 * @typedef {import("../controls/values.js").Offer & Words} StepData
 */

/**
 * The option that is picked is one of the step's values, so that Back, Reset and a link treat it like any other.
 * @param {StepData["predict"]} predict
 * @param {Motion} motion
 */
function buildPrediction(predict, motion) {
  const { values } = motion;
  const question = buildQuestion(predict, {
    onanswer: (_, __, index) => motion.glide({ ...values.changes, ...predict.then, answer: index + 1 }),
  });
  /** @type {number | undefined} */
  let shown;
  const follow = () => {
    const { answer } = values.changes;
    if (answer !== shown) answer ? question.show(answer - 1) : question.clear();
    shown = answer;
  };
  values.addEventListener("input", follow);
  follow();
  return question;
}

export class Step {
  /**
   * @param {StepData} data
   * @param {import("./lesson.js").Lesson} lesson
   * @param {() => boolean} current whether the figure has caught up with the controls
   * @param {AbortSignal} signal
   */
  constructor(data, lesson, current, signal) {
    this.id = data.id;
    const values = new Values(lesson.opening.controls, data, {});
    this.values = values;
    this.motion = new Motion(values, signal);
    /** The values that a link opened this step on. While they stand, the reader's own are left alone. @type {?State} */
    this.linked = null;
    this.memory = lesson.table ? null : new Memory(lesson.path, data.id, values.offered);
    this.kept = values.changes = values.allowed(this.memory?.recall() ?? {});
    values.addEventListener("settle", () => this.keep());

    const play = button("", () => this.motion.togglePlay(), { class: "play", "aria-label": "Play the slider" });
    const showPlay = () => fill(play, { "aria-pressed": this.motion.doing === "play" });
    this.motion.addEventListener("change", showPlay);
    showPlay();
    const { main, front, folded } = buildWidgets(values, { folds: data.id === "explore", beside: play });
    this.readings = buildReadings(this.motion, current);
    const { actions, readouts, links, notice, formula } = this.readings;
    const numbers = data.numbers.map(([label, html]) => el("div", {}, el("dt", {}, label), written("dd", {}, html)));
    const own = el("dl", { class: "readouts" }, ...numbers);

    const { task, predict } = data;
    const verdict = el("div", { role: "status" }, task && written("p", { class: "done" }, task.done));
    this.task = task && el("div", { class: "task", "data-done": false }, written("p", { class: "do" }, task.do));
    this.question = predict && buildPrediction(predict, this.motion);
    const guessable = values.offered.some(({ kind }) => kind === "Slider" || kind === "Points");
    /** @type {?import("./stage.js").Asked} */
    this.asked = this.question ?? (task && guessable ? { prompt: task.do } : null);
    this.whose = el("p", { class: "whose not-figure" });
    this.headline = written("h2", { tabindex: -1 }, data.headline);

    const tools = [main, front, actions, own, readouts, links, folded];
    this.task?.append(...tools, verdict);
    const asked = predict && el("div", { class: "predict" }, this.question.node);
    const desk = el("div", { class: "desk" }, asked, ...(task ? [this.task] : tools), notice, this.whose);
    const text = written("div", { class: "text" }, data.text);
    this.node = el("section", { class: "step", "data-step": data.id }, this.headline, text, desk, formula);
    /** @type {HTMLElement[]} */
    this.numbers = [...this.node.querySelectorAll("[data-number]")];
    /** The last frame that was painted of it. @type {?Record<string, any>} */
    this.shown = null;
    this.showWhose();
  }

  /** Stand on other values than the reader's own, without keeping them. @param {State} changes @param {?State} linked */
  open(changes, linked) {
    this.motion.stop();
    this.linked = linked;
    this.kept = this.values.allowed(changes);
    this.values.replace(this.kept);
    this.showWhose();
  }

  keep() {
    if (!this.linked) this.memory?.keep(this.kept, this.values.changes);
    this.kept = this.values.changes;
  }

  reset() {
    this.motion.glide(this.linked ?? {});
    if (!this.linked) this.whose.replaceChildren();
  }

  /** Say so when the picture does not start from the lesson's own values. */
  showWhose() {
    const { offered, changes } = this.values;
    const mine = () => {
      this.open(this.memory.recall(), null);
      this.values.settle();
    };
    const brought = offered.filter(({ name, shared }) => shared && name in changes).map(({ label }) => label);
    if (this.linked) this.whose.replaceChildren("These values came with a link. ", button("Use my own", mine));
    else
      setText(this.whose, this.id === "explore" && brought.length ? `Set by you earlier: ${brought.join(", ")}.` : "");
  }

  /** @param {import("../figure/figure.js").Figure} figure whose frame is of this step */
  show({ parts, error }) {
    this.shown = { ...parts };
    this.readings.show(/** @type {import("./readings.js").Readings} */ (parts), error);
    for (const node of this.numbers) setText(node, parts.numbers[node.dataset.number]);
    if (this.task) fill(this.task, { "data-done": parts.done });
  }
}
