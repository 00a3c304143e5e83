// The self-check: one question at a time, the score, and a way back to the picture behind each miss.
import { button, dialog, el, fill } from "./dom.js";
import { Figure } from "./figure.js";
import { plotlyLoaded } from "./plotting.js";
import { answers, followProgress, saveAnswers } from "./progress.js";
import { buildQuestion, pictureLink, score, showReply } from "./question.js";
import { address, currentView, toQuery } from "./site.js";
import { buildWidgets } from "./widgets.js";

/** @typedef {import("./question.js").Question} Question */

/**
 * A question that is answered by moving one control of a live figure.
 * @param {HTMLElement} root
 * @param {Question} question
 * @param {import("./slot.js").Host} host
 */
function buildDragQuestion(root, question, host) {
  const { control, ranges, figure: opening } = question.goal;
  const figure = new Figure(root, opening, host, ({ drives }) => drives.some((drive) => drive?.control === control));
  const widgets = buildWidgets(
    opening.controls.filter(({ name }) => name === control),
    figure.values,
  );
  const reply = el("p", { class: "reply", "aria-live": "polite" });
  const judge = () => {
    const right = [figure.values.all[control]]
      .flat()
      .every((value, index) => value >= ranges[index][0] && value <= ranges[index][1]);
    showReply(reply, question.options[right ? 0 : 1]);
    score(question, right);
  };
  const done = el("p", {}, button("That is my answer", judge));
  return el(
    "div",
    { class: "asked" },
    el("p", { class: "prompt" }, question.prompt),
    figure.node,
    figure.announcer,
    widgets.main,
    done,
    reply,
  );
}

/**
 * @param {HTMLElement} root
 * @param {{questions: Question[][]}} data each question comes in one or more versions
 * @param {import("./slot.js").Host} host
 */
export default async function (root, { questions }, host) {
  document.documentElement.dataset.view = "page"; // it has no stage to present, but passes the view on
  await plotlyLoaded;
  if (host.signal.aborted) return;
  const ids = questions.map(([{ id }]) => id);
  const card = el("section", { class: "card", tabindex: -1, "aria-label": "The present question" });
  const tally = el("p", { class: "tally", role: "status" });
  const misses = el("section", { class: "misses" });
  const chips = ids.map((_, index) => button(String(index + 1), () => ask(index)));
  const attempts = ids.map(() => 0);
  let life;

  /** @param {number} index @param {boolean} [focus] */
  function ask(index, focus = true) {
    life?.abort();
    life = new AbortController();
    const versions = questions[index];
    const question = versions[attempts[index] % versions.length];
    const again = () => {
      const { [question.id]: _, ...others } = answers();
      saveAnswers(others);
      attempts[index] += 1;
      ask(index);
    };
    const earlier = answers()[question.id];
    const signal = AbortSignal.any([life.signal, host.signal]);
    card.replaceChildren(
      el(
        "p",
        { class: "eyebrow" },
        `Question ${index + 1} of ${ids.length}`,
        earlier && ` · you got this ${earlier.right ? "right" : "wrong"}`,
      ),
      question.goal
        ? buildDragQuestion(root, question, { ...host, signal })
        : buildQuestion(question, { scored: true }).node,
      el(
        "p",
        { class: "row" },
        button(index + 1 < ids.length ? "Next question" : "Back to the first", () => ask((index + 1) % ids.length), {
          class: "start",
        }),
        button(versions.length > 1 ? "Again, with new numbers" : "Try again", again, { class: "quiet" }),
        pictureLink(question, `See it in “${question.lesson.title}”`),
      ),
    );
    for (const [place, chip] of chips.entries()) fill(chip, { "aria-current": place === index });
    history.replaceState(
      history.state,
      "",
      address("check", toQuery({ q: question.id, ...(currentView() && { view: currentView() }) })),
    );
    if (focus) card.focus({ preventScroll: true });
  }

  followProgress(() => {
    const saved = answers();
    const verdicts = ids.map((id) => (saved[id] ? (saved[id].right ? "right" : "wrong") : "open"));
    for (const [index, verdict] of verdicts.entries())
      fill(chips[index], { "data-verdict": verdict, "aria-label": `Question ${index + 1}, ${verdict}` });
    const count = (verdict) => verdicts.filter((each) => each === verdict).length;
    tally.textContent = `${count("right")} right, ${count("wrong")} missed, ${count("open")} to go`;
    const missed = questions.filter((_, index) => verdicts[index] === "wrong");
    const rows = missed.map((versions) => {
      const { query } = saved[versions[0].id];
      const [question] = versions;
      return el(
        "li",
        {},
        `Question ${ids.indexOf(question.id) + 1}: `,
        pictureLink(question, question.lesson.title, query),
      );
    });
    misses.replaceChildren(
      ...(rows.length ? [el("h2", {}, "The picture behind each miss"), el("ul", {}, ...rows)] : []),
    );
  }, host.signal);

  function clear() {
    const confirm = () => {
      saveAnswers({});
      box.close();
      ask(0);
    };
    const box = dialog(
      root,
      "Clear your progress?",
      "confirm",
      el("p", {}, "All your answers in this browser will be forgotten."),
      button("Clear it", confirm),
    );
  }

  root.append(
    el("h1", {}, "Self-check"),
    el(
      "p",
      { class: "claim" },
      "Predict first, then read why. Your first answer counts, and it stays in this browser.",
    ),
    card,
    el("div", { class: "row" }, tally, button("Clear my progress", clear, { class: "quiet" })),
    el("div", { class: "chips", role: "group", "aria-label": "All questions" }, ...chips),
    misses,
  );
  const linked = ids.indexOf(new URLSearchParams(location.search).get("q"));
  ask(
    linked >= 0
      ? linked
      : Math.max(
          0,
          ids.findIndex((id) => !answers()[id]),
        ),
    false,
  );
}
