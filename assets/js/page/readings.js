// What a frame says beside its picture: the formula, the readouts, the action buttons, links and the notice.
import { address } from "../lib/addresses.js";
import { button, el, fill, mirror, setText } from "../lib/dom.js";

/**
 * @typedef {object} Readings
 * @property {string} formula our own markup, never a reader's text
 * @property {{label: string, value: string, role: string}[]} readouts
 * @property {{label: string, change: ?import("../lib/host.js").State, repeat: boolean}[]} actions
 * @property {string} notice
 * @property {[string, string][]} links
 */

/**
 * @param {import("../controls/motion.js").Motion} motion
 * @param {() => boolean} current whether the last readings shown are of the newest state
 */
export function buildReadings(motion, current) {
  const { values } = motion;
  const formula = el("div", { class: "formula" });
  const readouts = el("dl", { class: "readouts" });
  const actions = el("div", { class: "actions" });
  const links = el("p", { class: "links" });
  const notice = el("p", { class: "notice" });
  let shown = /** @type {Readings} */ ({});

  /** @param {number} index */
  function act(index) {
    const { label, change, repeat } = shown.actions[index];
    if (motion.doing === label) motion.stop();
    else if (change && repeat) motion.repeat(label, () => (current() ? shown.actions[index].change : undefined));
    else if (change) motion.glide(values.allowed({ ...values.changes, ...change }));
  }

  /** @param {Readings} readings @param {string} [error] */
  function show(readings, error) {
    if (readings.formula !== shown.formula) formula.innerHTML = readings.formula;
    shown = { ...readings };
    mirror(
      readouts,
      readings.readouts,
      () => el("div", {}, el("dt"), el("dd")),
      (row, { label, value, role }) => {
        setText(row.firstChild, label);
        setText(fill(row.lastChild, { class: role }), value);
      },
    );
    mirror(
      actions,
      readings.actions,
      (index) => button("", () => act(index)),
      (node, { label, change }) => setText(fill(node, { "aria-disabled": !change }), label),
    );
    mirror(
      links,
      readings.links,
      () => el("a"),
      (node, [text, path]) => setText(fill(node, { href: address(path) }), text),
    );
    setText(notice, error ? `The picture cannot follow: ${error}. Reload the page.` : readings.notice);
  }

  show(values.offer.readings);
  return { formula, readouts, actions, links, notice, show };
}
