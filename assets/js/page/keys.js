// The keyboard and the presenter's clicker. One listener serves every page, so that no press falls between two.
import { currentView } from "../lib/addresses.js";
import { dialog, el } from "../lib/dom.js";
import { unclaimed } from "./stage.js";

/** @typedef {Record<string, () => void>} Commands what a page can do, by the names in KEYS */

/** The command, its keys, how the list writes them, and what it says. @type {[string, string[], string, string][]} */
const KEYS = [
  ["next", ["pagedown", "arrowright", "arrowdown"], "Page Down, →, ↓", "Next step, then the next lesson"],
  ["back", ["pageup", "arrowleft", "arrowup"], "Page Up, ←, ↑", "One step back"],
  ["play", [" "], "Space", "Play or pause the main slider"],
  ["question", ["q"], "Q", "Pose the lesson’s question, or put it away"],
  ["answer", ["a"], "A", "Reveal the answer to the question on screen"],
  ["reset", ["r"], "R", "Reset the step"],
  ["share", ["s"], "S", "Share this state, with a QR code"],
  ["screen", ["f"], "F", "Full screen"],
  ["exit", ["escape"], "Esc", "Close a box, or stop presenting"],
  ["keys", ["?"], "?", "This list"],
];

/** Of the page on show; null while the next is on its way. @type {?Commands} */
let page = null;
/** Steps that were asked for meanwhile. @type {string[]} */
const waiting = [];

/** @returns {?HTMLDialogElement} */
const openDialog = (kind = "") => document.querySelector(`.rw dialog${kind}[open]`);

/** Close whatever box is open, and show this kind unless it was that one. @param {string} kind @param {() => void} show */
export function toggleDialog(kind, show) {
  const wasOpen = openDialog(`.${kind}`);
  openDialog()?.close();
  if (!wasOpen) show();
}

/** @param {HTMLElement} root */
export function listKeys(root) {
  const rows = KEYS.flatMap(([, , keys, does]) => [el("dt", {}, el("kbd", {}, keys)), el("dd", {}, does)]);
  toggleDialog("keys", () => dialog(root, "Keys while presenting", "keys", el("dl", {}, ...rows)));
}

/** @param {Commands} commands @param {AbortSignal} signal */
export function takeKeys(commands, signal) {
  page = commands;
  signal.addEventListener("abort", () => {
    if (page === commands) page = null;
  });
  while (page && waiting.length) run(waiting.shift());
}

/** @param {string} command */
function run(command) {
  if (!unclaimed("command", command)) return;
  const moves = command === "next" || command === "back";
  if (command === "screen")
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  else if (command === "keys") listKeys(document.querySelector(".rw:not(.masthead)"));
  else if (command === "exit" && openDialog()) openDialog().close();
  else if (moves && !page) waiting.push(command);
  else {
    if (moves) openDialog()?.close();
    page?.[command]?.();
  }
}

/** Whether the key is a command here, and not for whatever has the focus. @param {string} key @param {Element} focus */
function isCommand(key, focus) {
  if (focus.matches("input[type=search], textarea, select, input[type=text]:not(.slider *)")) {
    return currentView() === "present" && key.length > 1 && !key.startsWith("arrow");
  }
  if (key.startsWith("arrow") && focus.matches("input, .handle, .sheet")) return false;
  if (key === " " && (openDialog() || focus.matches("input[type=checkbox], summary"))) return false;
  if (currentView() === "present" || key === "?") return true;
  if (key === " ") return focus.matches(".rw input[type=range], .handle, .figure");
  return !currentView() && !openDialog() && ["arrowleft", "arrowright"].includes(key) && focus.matches("body, .rw *");
}

/** Heard on the way down, because a focused slider would take the clicker's keys for itself. @param {KeyboardEvent} event */
function onkeydown(event) {
  const key = event.key?.toLowerCase();
  const [command] = KEYS.find(([, keys]) => keys.includes(key)) ?? [];
  if (!command || event.ctrlKey || event.metaKey || event.altKey || !isCommand(key, document.activeElement)) return;
  event.preventDefault();
  if (!event.repeat) run(command);
}

/** A control that the presenter is done with gives the arrow keys back to the clicker. @param {Event} event */
function release(event) {
  const done = event.type === "pointerup" ? "input:is([type=range], [type=radio], [type=checkbox]), .handle" : "input";
  if (currentView() !== "present" || (event instanceof KeyboardEvent && event.key !== "Enter")) return;
  setTimeout(() => /** @type {HTMLElement} */ (document.activeElement.closest(`.rw :is(${done})`))?.blur());
}

window.addEventListener("keydown", onkeydown, { capture: true });
for (const name of ["pointerup", "keydown"]) window.addEventListener(name, release);
window.addEventListener("popstate", () => {
  page = null;
});
