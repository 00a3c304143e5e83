// The keys and buttons of the presenting view.
import { button, dialog, el } from "./dom.js";
import { buildQuestion } from "./question.js";
import { currentView, go } from "./site.js";

const KEYS = [
  ["Page Down", "Next experiment, then the next lesson"],
  ["Page Up", "One step back"],
  ["Space", "Play or pause the main slider"],
  ["Q", "Pose the lesson’s question, or put it away"],
  ["A", "Reveal the answer"],
  ["R", "Reset the figure"],
  ["S", "Share this state, with a QR code"],
  ["F", "Full screen"],
  ["Esc", "Close a box, or stop presenting"],
  ["?", "This list"],
];

/**
 * @param {object} stage
 * @param {HTMLElement} stage.root
 * @param {import("./stage.js").Staging} stage.data
 * @param {import("./motion.js").Motion} stage.motion
 * @param {import("./experiments.js").Experiments} stage.experiments
 * @param {(view: ?string) => void} stage.setView
 * @param {() => void} stage.reset
 * @param {() => void} stage.share
 * @param {AbortSignal} stage.signal
 * @returns {HTMLButtonElement[]} the view's own buttons
 */
export function buildPresenter({ root, data, motion, experiments, setView, reset, share, signal }) {
  const open = (kind = "") => root.querySelector(`dialog${kind}[open]`);
  let reveal;

  /** @param {1 | -1} way A new lesson opens on its defaults, so that its sentences fit its picture. */
  function step(way) {
    open()?.close();
    const index = experiments.step + way;
    const path = way > 0 ? data.next : data.previous;
    if (index >= -1 && index < experiments.list.length) experiments.choose(index);
    else if (typeof path === "string") go(path, { query: "", atEnd: way < 0 });
  }

  /** @param {string} kind @param {() => void} show */
  function toggle(kind, show) {
    const wasOpen = open(kind);
    open()?.close();
    if (!wasOpen) show();
  }

  function pose() {
    if (!data.question) return;
    const question = buildQuestion(data.question, { scored: false });
    reveal = question.reveal;
    dialog(root, "What do you predict?", "poll", question.node);
  }

  function answer() {
    if (!open(".poll")) toggle(".poll", pose);
    reveal?.();
  }

  function listKeys() {
    const rows = KEYS.flatMap(([key, does]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, does)]);
    dialog(root, "Keys while presenting", "keys", el("dl", {}, ...rows));
  }

  const actions = {
    pagedown: () => step(1),
    pageup: () => step(-1),
    " ": () => motion.togglePlay(),
    q: () => toggle(".poll", pose),
    a: answer,
    r: reset,
    s: () => toggle(".share", share),
    f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
    escape: () => (open() ? open().close() : setView(null)),
    "?": () => toggle(".keys", listKeys),
  };

  /** Heard on the way down, because a focused slider would take the clicker's keys for itself. */
  function onkeydown(event) {
    const key = event.key.toLowerCase();
    if (!Object.hasOwn(actions, key) || event.ctrlKey || event.metaKey || event.altKey) return;
    const focus = (selector) => event.target.matches?.(selector);
    if (key.length === 1 && focus("input[type=text], input[type=search], textarea, [role=combobox]")) return;
    if (key === " " && (open() || focus("input[type=checkbox], summary"))) return;
    const always = key === "?" || (key === " " && focus(".stage input[type=range], .handle, .figure"));
    if (currentView() !== "present" && !always) return;
    event.preventDefault();
    if (!event.repeat) actions[key]();
  }
  window.addEventListener("keydown", onkeydown, { capture: true, signal });

  const own = { class: "quiet only-present" };
  return [
    button("Back", actions.pageup, own),
    button("Next", actions.pagedown, own),
    data.question && button("Question", actions.q, own),
    button("Keys", actions["?"], own),
    button("Exit", () => setView(null), own),
  ];
}
