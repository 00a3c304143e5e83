// The self-check, or an assignment of some of its questions: one at a time.
import { homeworkPaper } from "../homework/doing.js";
import { address, currentView, go, toQuery } from "../lib/addresses.js";
import { button, el, fill, setText } from "../lib/dom.js";
import { Entry } from "../lib/entry.js";
import { startsClass } from "../page/bar.js";
import { takeKeys } from "../page/keys.js";
import { stageChanged, takeStage } from "../page/stage.js";
import { buildAttempt } from "./attempt.js";
import { buildBoard } from "./board.js";
import { followProgress, selfCheck } from "./progress.js";
import { pictureLink, standing } from "./question.js";

/**
 * @typedef {import("./question.js").Question} Question
 * @typedef {import("./attempt.js").Attempt} Attempt
 *
 * @typedef {object} Paper the questions that are set, and what stands around them
 * @property {string} title
 * @property {Question[][]} questions each in one or more versions
 * @property {import("./progress.js").Progress} progress
 * @property {(versions: Question[]) => number} [versionOf] if each student's numbers are fixed
 * @property {[string, () => void]} [last] the button that follows the last question
 * @property {Record<string, ?string>} query what its address holds
 * @property {import("../lib/dom.js").Child[]} above
 * @property {import("../lib/dom.js").Child[]} below
 */

/** @param {Question[][]} questions @returns {Paper} */
function wholePaper(questions) {
  const promise = "Predict first, then read why. Both your first try and your latest are kept, in this browser only.";
  const teach = el("a", { href: address("homework") }, "Set some of these as homework");
  const [above, below] = [el("p", { class: "asks only-page" }, promise), el("p", { class: "only-page" }, teach)];
  return { title: "Self-check", questions, progress: selfCheck, query: {}, above: [above], below: [below] };
}

/**
 * @param {HTMLElement} root
 * @param {{id: string, questions: Question[][], lessons: Record<string, string>, previous: string}} data
 * @param {import("../page/render.js").Life} life
 */
export function showCheck(root, data, { signal }) {
  const query = new URLSearchParams(location.search);
  const paper = query.has("homework") ? homeworkPaper(query, data, signal) : wholePaper(data.questions);
  fill(root, {}, [el("h1", {}, paper.title), ...paper.above]);
  if (paper.questions.length) showPaper(root, data, paper, signal);
}

/** @param {HTMLElement} root @param {{id: string, previous: string}} page @param {Paper} paper @param {AbortSignal} signal */
function showPaper(root, { id, previous }, paper, signal) {
  const { questions, progress, versionOf } = paper;
  const entry = new Entry(id, signal);
  const ids = questions.map(([first]) => first.id);
  const card = el("section", { class: "card", tabindex: -1, "aria-label": "The present question" });
  const record = el("span", { class: "only-page" });
  /** @type {Attempt} */
  let attempt;
  /** @type {ReturnType<typeof buildAttempt>} */
  let asked;
  /** @type {AbortController} */
  let life;

  /** A new attempt has other numbers than the last. @param {number} index @returns {Attempt} */
  function begin(index) {
    const [q, count] = [ids[index], questions[index].length];
    const skip = Math.floor(Math.random() * (attempt?.q === q ? count - 1 : count));
    return { q, version: ((attempt?.q === q ? attempt.version + 1 : 0) + skip) % count, picked: [], changes: {} };
  }

  /** @param {Attempt} next */
  function ask(next) {
    attempt = next;
    life?.abort();
    life = new AbortController();
    const index = ids.indexOf(attempt.q);
    const versions = questions[index];
    attempt.version = versionOf?.(versions) ?? attempt.version % versions.length;
    const question = versions[attempt.version];
    asked = buildAttempt(question, attempt, progress, () => entry.changed(), AbortSignal.any([life.signal, signal]));
    const again = versions.length > 1 && !versionOf ? "Again, with new numbers" : "Try again";
    const [label, onward] =
      index + 1 < ids.length
        ? ["Next question", () => open(index + 1)]
        : (paper.last ?? ["Back to the first", () => open(0)]);
    card.replaceChildren(
      el("p", { class: "eyebrow" }, `Question ${index + 1} of ${ids.length} `, record),
      asked.node,
      el(
        "p",
        { class: "row" },
        button(label, onward, { class: "start" }),
        button(again, () => open(index), { class: "quiet" }),
        startsClass(),
        button("Exit", commands.exit, { class: "quiet only-present" }),
        pictureLink(question, `See it in “${question.lesson.title}”`),
      ),
    );
    showScore();
    entry.changed();
    stageChanged();
  }

  /** @param {number} index */
  function open(index) {
    ask(begin(index));
    card.focus();
  }

  /** @param {1 | -1} way While presenting, the clicker goes on past either end. */
  function move(way) {
    const index = ids.indexOf(attempt.q) + way;
    if (ids[index]) open(index);
    else if (currentView() === "present") way > 0 ? go("lab") : go(previous, "step=explore");
  }

  const link = (view = currentView()) => address(id, toQuery({ ...paper.query, q: attempt.q, view }));
  const commands = {
    next: () => move(1),
    back: () => move(-1),
    answer: () => asked.reveal(),
    reset: () => open(ids.indexOf(attempt.q)),
    exit() {
      entry.write(link(null));
      stageChanged();
    },
  };
  const board = buildBoard(root, paper, open);
  function showScore() {
    const answer = progress.answers[attempt.q];
    fill(card, { "data-closed-book": versionOf && !answer ? "" : null }); // the picture shows the answer
    setText(record, answer ? `· ${standing(answer)}` : "");
    board.show(attempt.q);
  }

  fill(root, {}, [card, board.node, ...paper.below]);
  const query = new URLSearchParams(location.search);
  const unanswered = currentView() === "present" ? 0 : ids.findIndex((each) => !progress.answers[each]);
  const wanted = query.get("step") === "explore" ? ids.length - 1 : ids.indexOf(query.get("q"));
  entry.describe = () => ({ url: link(), note: { attempt } });
  ask(
    ids.includes(entry.noted?.attempt.q) ? entry.noted.attempt : begin(wanted < 0 ? Math.max(unanswered, 0) : wanted),
  );
  followProgress(showScore, signal);
  if (!entry.restoreScroll()) scrollTo(0, 0);
  takeKeys(commands, signal);
  /** @type {import("../page/stage.js").Stage} */
  const stage = {
    place: () => ({ path: id, q: attempt.q, version: attempt.version }),
    goTo({ q, version }) {
      if (ids.includes(q) && !(q === attempt.q && version === attempt.version))
        ask({ q, version, picked: [], changes: {} });
    },
    figure: () => asked.figure,
    stand: (changes) => asked.figure.values.replace(asked.figure.values.allowed(changes)),
    asked: () => (asked.prompt ? /** @type {import("../page/stage.js").Asked} */ (asked) : null),
  };
  if (!versionOf) takeStage(stage, signal);
}
