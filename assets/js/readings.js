// What a frame says beside its picture: the formula, the readouts, the action buttons, links and the notice.
import { button, el, fill, mirror, setText } from "./dom.js";
import { address } from "./site.js";

/**
 * @param {import("./figure.js").Figure} figure
 * @param {import("./motion.js").Motion} motion
 */
export function buildReadings(figure, motion) {
  const { values, parts } = figure;
  const formula = el("div", { class: "formula" });
  const readouts = el("dl", { class: "readouts" });
  const actions = el("div", { class: "actions" });
  const links = el("p", { class: "links" });
  const reason = el("span");
  const restore = button("Use this page’s defaults", () => motion.glide(values.without(parts.notice.controls)));
  const notice = el("p", { class: "notice" }, reason, restore);

  /** @param {number} index */
  function act(index) {
    const { label, change, repeat } = parts.actions[index];
    if (motion.doing === label) motion.stop();
    else if (change && repeat) motion.repeat(label, () => (figure.feed.idle ? parts.actions[index].change : undefined));
    else if (change) motion.glide({ ...values.changes, ...change });
  }

  let written;
  figure.addEventListener("painted", () => {
    if (written !== parts.formula) formula.innerHTML = parts.formula; // our own markup, never a reader's text
    written = parts.formula;
    mirror(
      readouts,
      parts.readouts,
      () => el("div", {}, el("dt"), el("dd")),
      (row, { label, value, role }) => {
        setText(row.firstChild, label);
        setText(fill(row.lastChild, { class: role }), value);
      },
    );
    mirror(
      actions,
      parts.actions,
      (index) => button("", () => act(index)),
      (node, { label, change }) => setText(fill(node, { "aria-disabled": !change }), label),
    );
    mirror(
      links,
      parts.links,
      () => el("a"),
      (node, [text, path]) => setText(fill(node, { href: address(path) }), text),
    );
    const helps = parts.notice?.controls.some((name) => name in values.changes);
    notice.hidden = !helps && !figure.error;
    restore.hidden = Boolean(figure.error);
    setText(
      reason,
      figure.error ? `The picture cannot follow: ${figure.error}. Reload the page.` : (parts.notice?.text ?? ""),
    );
  });
  return { formula, readouts, actions, links, notice };
}
