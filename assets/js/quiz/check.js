// The self-check: one question at a time.
import { address, currentView, go, toQuery } from "../lib/addresses.js";
import { button, el, setText } from "../lib/dom.js";
import { Entry } from "../lib/entry.js";
import { takeKeys } from "../page/keys.js";
import { buildBoard } from "./board.js";
import { buildByHand } from "./by-hand.js";
import { answers, followProgress } from "./progress.js";
import { buildQuestion, pictureLink, scorer, standing } from "./question.js";

/**
 * @typedef {import("./question.js").Question} Question
 * @typedef {object} Attempt what Back brings back
 * @property {string} q the question's id
 * @property {number} version
 * @property {number[]} picked
 * @property {import("../lib/host.js").State} changes
 */

/**
 * @param {HTMLElement} root
 * @param {{id: string, questions: Question[][], previous: string}} data each question comes in one or more versions
 * @param {import("../page/render.js").Life} life
 */
export function showCheck(root, { id, questions, previous }, { signal }) {
  const entry = new Entry(id, signal);
  const ids = questions.map(([first]) => first.id);
  const card = el("section", { class: "card", tabindex: -1, "aria-label": "The present question" });
  const record = el("span", { class: "only-page" });
  /** @type {Attempt} */
  let attempt;
  /** @type {{node: HTMLElement, reveal: () => void}} */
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
    const question = versions[attempt.version % versions.length];
    const score = scorer(question);
    /** @type {import("./question.js").OnAnswer} */
    const onanswer = (right, option) => {
      attempt.picked.push(option);
      entry.changed();
      return currentView() === "present" ? "" : score(right);
    };
    if (question.byHand) {
      const byHand = buildByHand(question, { ...attempt, onanswer }, AbortSignal.any([life.signal, signal]));
      byHand.values.addEventListener("settle", () => {
        attempt.changes = byHand.values.changes;
        entry.changed();
      });
      asked = byHand;
    } else asked = buildQuestion(question, { ...attempt, onanswer });
    const last = index + 1 === ids.length;
    card.replaceChildren(
      el("p", { class: "eyebrow" }, `Question ${index + 1} of ${ids.length} `, record),
      asked.node,
      el(
        "p",
        { class: "row" },
        button(last ? "Back to the first" : "Next question", () => open((index + 1) % ids.length), { class: "start" }),
        button(versions.length > 1 ? "Again, with new numbers" : "Try again", () => open(index), { class: "quiet" }),
        button("Exit", commands.exit, { class: "quiet only-present" }),
        pictureLink(question, `See it in “${question.lesson.title}”`),
      ),
    );
    showScore();
    entry.changed();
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

  const link = (view = currentView()) => address(id, toQuery({ q: attempt.q, view }));
  const commands = {
    next: () => move(1),
    back: () => move(-1),
    answer: () => asked.reveal(),
    reset: () => open(ids.indexOf(attempt.q)),
    exit: () => entry.write(link(null)),
  };
  const board = buildBoard(root, questions, open);
  function showScore() {
    const answer = answers()[attempt.q];
    setText(record, answer ? `· ${standing(answer)}` : "");
    board.show(attempt.q);
  }

  const promise = "Predict first, then read why. Both your first try and your latest are kept, in this browser only.";
  root.append(el("h1", {}, "Self-check"), el("p", { class: "asks only-page" }, promise), card, board.node);
  const query = new URLSearchParams(location.search);
  const unanswered = currentView() === "present" ? 0 : ids.findIndex((each) => !answers()[each]);
  const wanted = query.get("step") === "explore" ? ids.length - 1 : ids.indexOf(query.get("q"));
  entry.describe = () => ({ url: link(), note: { attempt } });
  ask(
    ids.includes(entry.noted?.attempt.q) ? entry.noted.attempt : begin(wanted < 0 ? Math.max(unanswered, 0) : wanted),
  );
  followProgress(showScore, signal);
  if (!entry.restoreScroll()) scrollTo(0, 0);
  takeKeys(commands, signal);
}
