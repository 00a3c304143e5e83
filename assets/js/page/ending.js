// What follows the steps: the sentence to keep, a question, the textbooks and the way on. At home, the route.
import { address, toQuery } from "../lib/addresses.js";
import { button, el, setText, written } from "../lib/dom.js";
import { followProgress, selfCheck } from "../quiz/progress.js";
import { buildQuestion, scorer } from "../quiz/question.js";
import { joinsClass } from "./masthead.js";
import { lastHomework, lastPlace } from "./memory.js";

/** @typedef {import("./masthead.js").Stop & {asks: string, minutes: number, picture: string, needs: string[]}} Cover */

/** @param {import("./lesson.js").Lesson} lesson @param {AbortSignal} signal @returns {HTMLElement} */
export function buildEnding({ keep, question, textbook, next, turnings, route }, signal) {
  /** @param {string} title @param {...import("../lib/dom.js").Child} children */
  const section = (title, ...children) => el("section", {}, el("h2", {}, title), ...children);
  /** @param {import("./lesson.js").Signpost} signpost */
  const turning = ({ path, title, asks }) => el("a", { href: address(path) }, el("b", {}, title), el("span", {}, asks));
  const books = textbook?.sections.map(([short, full, sections]) =>
    el("div", {}, el("dt", {}, el("b", {}, short), ` ${full}`), el("dd", {}, sections)),
  );
  return el(
    "div",
    { class: "ending only-page" },
    el("section", { class: "keep" }, el("h2", { class: "eyebrow" }, "To keep"), written("p", {}, keep)),
    question && section("Check yourself", buildQuestion(question, { onanswer: scorer(question, selfCheck) }).node),
    textbook &&
      section(
        "In your textbook",
        written("div", { class: "text" }, textbook.text),
        el("dl", { class: "books" }, ...books),
      ),
    el(
      "a",
      { class: "onward", href: address(next.path) },
      el("span", { class: "eyebrow" }, `${route ? "Start" : next.aside ? "Another side trip" : "Next"}: ${next.title}`),
      el("span", {}, next.asks),
    ),
    lastHomework() &&
      el("p", {}, el("a", { class: "button", href: address("check", lastHomework()) }, "Back to the homework")),
    turnings.length > 0 &&
      section(
        turnings[0].aside ? "Or take a side trip" : "Or go back to the main road",
        el("div", { class: "turnings" }, ...turnings.map(turning)),
      ),
    route && buildRoute(route, signal),
  );
}

/** @param {Cover[]} route @param {AbortSignal} signal */
function buildRoute(route, signal) {
  /** @param {Cover} stop */
  function card({ path, title, asks, minutes, picture, questions, needs }) {
    const length = el("small");
    followProgress(
      () => setText(length, `${minutes} min${selfCheck.answers[questions[0]] ? " · answered ✓" : ""}`),
      signal,
    );
    const before = needs.length > 0 && el("small", {}, `Builds on: ${needs.join(" · ")}`);
    const words = el("span", {}, el("b", {}, title), el("span", {}, asks), length, before);
    return el("li", {}, el("a", { href: address(path) }, written("span", { class: "cover" }, picture), words));
  }
  const parts = [...Map.groupBy(route, ({ part }) => part)].map(([part, stops]) =>
    el(
      "section",
      { class: stops[0].aside ? "detour" : null },
      el("h2", {}, part),
      stops[0].aside && el("p", {}, "Ridge, seen from other sides. Take any of them, in any order, or none."),
      el(stops[0].aside ? "ul" : "ol", {}, ...stops.map(card)),
    ),
  );
  const tools = [
    el("a", { class: "button", href: address("check") }, "Test yourself in the self-check"),
    el("a", { class: "button", href: address("lab") }, "Try real data, or your own, in the lab"),
    el("a", { class: "button", href: address("homework") }, "Set homework, if you teach"),
  ];
  return el("div", { class: "route" }, ...parts, el("p", { class: "row" }, ...tools));
}

/** Under a lesson's title. @param {import("./lesson.js").Lesson} lesson */
export function buildNeeds({ needs = [] }) {
  const links = needs.flatMap(({ path, title }) => [" · ", el("a", { href: address(path) }, title)]).slice(1);
  return links.length > 0 && el("p", { class: "needs only-page" }, "Builds on: ", ...links);
}

/** At the top of the home page: the way back for one who returns. @param {Cover[]} route @param {HTMLElement} ending */
export function buildWelcome(route, ending) {
  const last = lastPlace();
  const stop = route.find(({ path }) => path === last?.path);
  const href = stop && address(stop.path, toQuery({ step: last.step }));
  return el(
    "p",
    { class: "row only-page" },
    stop && el("a", { class: "button start", href }, `Continue: ${stop.title}`),
    button("See all the lessons", () => ending.querySelector(".route").scrollIntoView()),
    joinsClass(),
  );
}
