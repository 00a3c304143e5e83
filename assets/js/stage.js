// The top of a lesson: its claim, live figure, controls, formula and experiments. It owns the page's URL.
import { button, el, fill } from "./dom.js";
import { Experiments } from "./experiments.js";
import { Figure } from "./figure.js";
import { Motion } from "./motion.js";
import { plotlyLoaded } from "./plotting.js";
import { buildPresenter } from "./presenter.js";
import { buildReadings } from "./readings.js";
import { openShare } from "./share.js";
import { address, applyView, carry, currentView, pathOf, site, toQuery } from "./site.js";
import { buildWidgets } from "./widgets.js";

/**
 * @typedef {object} Staging
 * @property {string} path
 * @property {import("./figure.js").Opening} figure
 * @property {string} kicker
 * @property {string} title
 * @property {string} claim
 * @property {string} hint
 * @property {import("./experiments.js").Experiment[]} [experiments]
 * @property {?import("./question.js").Question} [question]
 * @property {?string} [previous]
 * @property {?string} [next]
 * @property {?string} [start] the first lesson's title, on the home page
 * @property {Record<string, string>} [query] more for the URL, from the page around the figure
 * @property {boolean} [private] the figure shows the visitor's own data, of which nothing may enter a URL
 * @property {boolean} [reports] the page needs to hear the state on release
 */

const URL_PAUSE = 150; // ms between rewrites of the URL; browsers refuse a stream of them

/**
 * @param {HTMLElement} root
 * @param {Staging} data
 * @param {import("./slot.js").Host} host
 */
export default async function (root, data, host) {
  await plotlyLoaded;
  if (host.signal.aborted) return;
  const figure = new Figure(root, data.figure, host);
  const { values } = figure;
  const motion = new Motion(values, host.signal);
  const widgets = buildWidgets(data.figure.controls, values);
  const readings = buildReadings(figure, motion);
  const experiments = new Experiments(data.experiments ?? [], data.hint, motion);

  const link = (view) =>
    address(data.path, toQuery({ ...(!data.private && { ...data.query, ...values.changes }), ...(view && { view }) }));
  const onward = el(
    "a",
    { class: "button only-figure", target: "_blank", rel: "noopener", "data-new-tab": "" },
    "Open the lesson",
  );
  function record(view = currentView()) {
    if (pathOf() !== data.path) return;
    history.replaceState(history.state, "", link(view));
    onward.href = link();
    if (view !== "figure") carry(data.path, values.changes, values.restored);
  }
  function setView(view) {
    record(view);
    applyView();
    figure.refit();
    figure.node.focus({ preventScroll: true });
  }

  const settled = throttled(() => {
    record();
    if (data.reports) figure.feed.tellStreamlit();
  }, host.signal);
  values.addEventListener("settle", settled);
  const leave = () => {
    motion.stop();
    record();
  };
  window.addEventListener("leaving", leave, { signal: host.signal });

  const play = button("", () => motion.togglePlay(), {
    class: "play",
    "aria-label": "Play the slider",
    "aria-pressed": false,
  });
  motion.addEventListener("change", () => fill(play, { "aria-pressed": motion.doing === "play" }));
  widgets.main.append(play);

  const reset = () => {
    experiments.step = -1;
    motion.glide({});
  };
  const share = () => {
    leave();
    openShare(root, figure, data, link);
  };
  const presenter = buildPresenter({ root, data, motion, experiments, setView, reset, share, signal: host.signal });
  const heading = el("h1", { tabindex: -1 }, data.title);
  const tools = el(
    "div",
    { class: "tools" },
    ...presenter,
    button("Reset", reset, { class: "quiet" }),
    button("Share", share, { class: "quiet not-figure", "aria-haspopup": "dialog" }),
    button("Present", () => setView("present"), { class: "quiet only-page" }),
    onward,
  );
  const start =
    data.start && el("a", { class: "button start only-page", href: address(data.next) }, `Start: ${data.start}`);
  root.append(
    el(
      "header",
      {},
      el("div", { class: "titles" }, heading, el("p", { class: "eyebrow" }, data.kicker)),
      el("p", { class: "claim" }, data.claim),
    ),
    figure.node,
    el(
      "div",
      { class: "side" },
      widgets.main,
      widgets.front,
      readings.actions,
      readings.readouts,
      readings.links,
      widgets.folded,
      readings.notice,
      start,
    ),
    readings.formula,
    experiments.node,
    tools,
    figure.announcer,
  );
  figure.refit();
  record();

  if (site.arrival) heading.focus({ preventScroll: true });
  if (site.arrival?.atEnd) experiments.choose(experiments.list.length - 1);
  site.arrival = null;
}

/**
 * Run at once, and once more after a pause if called again during it.
 * @param {() => void} work
 * @param {AbortSignal} signal
 */
function throttled(work, signal) {
  let [resting, again] = [false, false];
  return function run() {
    again = resting;
    if (resting || signal.aborted) return;
    resting = true;
    work();
    setTimeout(() => {
      resting = false;
      if (again) run();
    }, URL_PAUSE);
  };
}
