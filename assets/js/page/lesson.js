// A lesson: its steps, and the one figure that follows whichever is being read.
import { letGoOutside } from "../controls/drag.js";
import { calm } from "../controls/motion.js";
import { Figure } from "../figure/figure.js";
import { address, currentView, go, toQuery } from "../lib/addresses.js";
import { el, fill, legibly, written } from "../lib/dom.js";
import { Entry } from "../lib/entry.js";
import { buildBar } from "./bar.js";
import { buildEnding, buildNeeds, buildWelcome } from "./ending.js";
import { offerHandout } from "./handout.js";
import { takeKeys, toggleDialog } from "./keys.js";
import { notePlace } from "./memory.js";
import { buildPosing } from "./presenter.js";
import { openShare } from "./share.js";
import { stageChanged, takeStage } from "./stage.js";
import { Step } from "./step.js";
import { Story } from "./story.js";

/**
 * @typedef {{path: string, title: string, asks: string, aside?: boolean}} Signpost
 * @typedef {object} Lesson as course/pages.py writes it
 * @property {string} id
 * @property {string} path
 * @property {string} title
 * @property {string} kicker
 * @property {string} [asks]
 * @property {import("./step.js").StepData[]} steps
 * @property {string} step the one that the link opens
 * @property {number} [read] the step that the reader has gone on to since, or one past the last for the ending
 * @property {import("../figure/figure.js").Opening} opening
 * @property {string} [keep]
 * @property {?import("../quiz/question.js").Question} [question]
 * @property {?{text: string, sections: string[][]}} [textbook]
 * @property {?string} previous
 * @property {Signpost} [next]
 * @property {Signpost[]} [needs] the lessons that it builds on
 * @property {Signpost[]} [turnings] onto a side trip, or back to the main road
 * @property {?import("./ending.js").Cover[]} [route] on the home page
 * @property {{private: boolean, query: Record<string, string>, source?: string}} [table] in the lab. Of a private one, nothing may
 *   enter a URL
 */

/** @param {HTMLElement} root @param {Lesson} lesson @param {import("./render.js").Life} life */
export function showLesson(root, lesson, { signal }) {
  const entry = new Entry(lesson.id, signal);
  const steps = lesson.steps.map((data) => new Step(data, lesson, () => figure.requests.idle, signal));
  let step = openingStep(lesson, steps, entry.noted);
  const figure = new Figure(lesson.opening, step.values, signal);

  /** @param {?string} view */
  function link(view) {
    const { table } = lesson;
    const { changes } = step.values;
    const bare = table || (step === steps[0] && !Object.keys(changes).length && view !== "figure");
    return address(
      lesson.path,
      toQuery({ step: bare ? null : step.id, ...(!table?.private && { ...table?.query, ...changes }), view }),
    );
  }
  entry.describe = () => {
    const own = steps.filter((each) => each === step || each.linked);
    const opened = own.map(({ id, values, linked }) => ({ id, changes: values.changes, linked }));
    return { url: link(currentView()), note: { step: step.id, opened, table: lesson.table?.source } };
  };

  /** @param {Step} next */
  function reach(next) {
    if (next !== step) {
      letGoOutside(next.node); // or the pointer's next move would bring the last step back
      step.motion.stop();
      figure.follow(next.values);
      step = next;
    }
    for (const each of steps) fill(each.node, { "aria-current": each === step ? "step" : null });
    bar.show(steps.indexOf(step));
    if (lesson.path && !lesson.table && !currentView()) notePlace(lesson.path, step.id);
    entry.changed();
    stageChanged();
  }

  /** @param {number} index which may be one beyond either end */
  function move(index) {
    const presenting = currentView() === "present";
    if (steps[index]) {
      reach(steps[index]);
      story.scrollTo(index, true);
      if (!document.activeElement.closest(".bar")) step.headline.focus({ preventScroll: true });
    } else if (index > 0 && !presenting) ending?.scrollIntoView({ behavior: calm.matches ? "instant" : "smooth" });
    else if (index > 0 && lesson.next) go(lesson.next.path);
    else if (index < 0 && presenting && lesson.previous !== null) go(lesson.previous, "step=explore");
  }

  /** @param {?string} view */
  function setView(view) {
    entry.write(link(view));
    story.scrollTo(steps.indexOf(step), false);
    figure.node.focus({ preventScroll: true });
    stageChanged();
  }

  const { posed, ...posing } = buildPosing(root, lesson.question, () => step.question);
  const commands = {
    next: () => story.over || move(steps.indexOf(step) + 1),
    back: () => move(story.over ? steps.length - 1 : steps.indexOf(step) - 1),
    play: () => step.motion.togglePlay(),
    reset: () => step.reset(),
    share: () =>
      toggleDialog("share", () => {
        step.motion.stop();
        openShare(root, figure, lesson, link);
      }),
    present: () => setView("present"),
    exit: () => setView(null),
    ...posing,
  };
  const bar = buildBar(root, lesson, commands, move, () => link(null));
  const ending = lesson.keep ? buildEnding(lesson, signal) : null;
  const title = el("h1", { tabindex: -1 }, lesson.title);
  const asks = lesson.asks && el("p", { class: "asks" }, lesson.asks);
  const welcome = lesson.route && buildWelcome(lesson.route, ending);
  const nodes = steps.map(({ node }) => node);
  const node = el(
    "div",
    { class: lesson.table ? "story single" : "story" },
    el("header", {}, el("p", { class: "eyebrow" }, lesson.kicker), title, asks, buildNeeds(lesson), welcome),
    el("div", { class: "stage" }, figure.node, bar.node, figure.announcer),
    el("div", { class: "steps" }, ...nodes),
  );
  if (lesson.keep) steps.at(-1).headline.append(written("span", { class: "only-present" }, `: ${lesson.keep}`));
  fill(root, {}, [node, ending]);
  const story = new Story(node, nodes, (index) => reach(steps[index]), signal);

  for (const each of steps) {
    each.values.addEventListener("touch", () => each === step || reach(each));
    each.node.addEventListener("focusin", () => each === step || reach(each));
    each.values.addEventListener("settle", () => entry.changed());
  }
  const showNumbers = legibly(() => figure.arrived && step.show(figure));
  figure.addEventListener("painted", () => showNumbers(figure.requests.idle && !step.values.way));
  window.addEventListener("leaving", () => step.motion.stop(), { signal, capture: true });
  lightMarks(node, figure);
  offerHandout(lesson.id, steps, figure, signal);
  keepPlaceOnTurning(() => story.scrolls && story.scrollTo(steps.indexOf(step), false), signal);

  reach(steps[Math.min(lesson.read, steps.length - 1)] ?? step);
  if (entry.restoreScroll() && (story.showsPresentStep || story.over)) story.rest();
  else if (lesson.read === steps.length) ending.scrollIntoView({ behavior: "instant" });
  else if (!lesson.table) story.scrollTo(steps.indexOf(step), false);
  if (currentView() !== "figure" && !document.activeElement.closest(".chooser"))
    (step === steps[0] ? title : step.headline).focus({ preventScroll: true });
  takeKeys(commands, signal);
  /** @type {import("./stage.js").Stage} */
  const stage = {
    place: () => ({ path: lesson.path, step: step.id, posed: Boolean(posed()) }),
    goTo(place) {
      if (place.step !== step.id) reach(steps.find(({ id }) => id === place.step) ?? step);
      if (place.posed !== Boolean(posed())) commands.question();
    },
    figure: () => figure,
    stand: (changes) => step.open(changes, changes),
    asked: () => posed() ?? step.asked,
  };
  if (!lesson.table) takeStage(stage, signal);
  return { figure };
}

/**
 * The step to start on, standing on the values that it had at this place in the history, or on those of the link.
 * @param {Lesson} lesson
 * @param {Step[]} steps
 * @param {any} noted
 */
function openingStep(lesson, steps, noted) {
  /** @param {string} id */
  const named = (id) => steps.find((step) => step.id === id);
  const { changes } = lesson.opening;
  if (named(noted?.step)) for (const each of noted.opened) named(each.id)?.open(each.changes, each.linked);
  else if (lesson.table && currentView() !== "figure") steps[0].open(changes, null);
  else if (Object.keys(changes).length || currentView() === "figure") named(lesson.step).open(changes, changes);
  return named(noted?.step) ?? named(lesson.step);
}

/** Pointing at, touching or focusing a coloured word lights up its mark. @param {HTMLElement} node @param {Figure} figure */
function lightMarks(node, figure) {
  const show = () => {
    /** @type {(state: string) => ?HTMLElement} */
    const word = (state) => node.querySelector(`[aria-current=step] [data-mark]${state}`);
    figure.light((word(":hover") ?? word(":focus"))?.dataset.mark);
  };
  for (const name of ["pointerover", "pointerout", "focusin", "focusout"]) node.addEventListener(name, show);
  let view = figure.parts.view;
  figure.addEventListener("painted", () => {
    if (view !== figure.parts.view) show();
    view = figure.parts.view;
  });
}

/** A change of width lays the text out anew. @param {() => void} restore @param {AbortSignal} signal */
function keepPlaceOnTurning(restore, signal) {
  let width = innerWidth;
  const onresize = () => {
    if (width !== innerWidth) restore();
    width = innerWidth;
  };
  window.addEventListener("resize", onresize, { signal });
}
