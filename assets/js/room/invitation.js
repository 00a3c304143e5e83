// The two boxes that bring a class together: the presenter's, with the code, and the student's, which asks for it.
import { address } from "../lib/addresses.js";
import { dialog, el } from "../lib/dom.js";
import { toggleDialog } from "../page/keys.js";
import { buildLinks, copyable } from "../page/share.js";

/** A box that outlasts the page under it. @param {string} title @param {string} kind @param {...Node} children */
function box(title, kind, ...children) {
  toggleDialog(kind, () => {
    const root = document.body.appendChild(el("div", { class: "rw" }));
    dialog(root, title, kind, ...children).addEventListener("close", () => root.remove());
  });
}

/** @param {string} code */
export function invite(code) {
  /** @param {string} link */
  const fields = (link) => [
    el(
      "p",
      {},
      "Or open ",
      el("b", {}, link.replace(/\/?\?.*/, "")),
      ", press ",
      el("b", {}, "Join a class"),
      " and type",
    ),
    el("p", { class: "code" }, code),
    copyable("link", link),
  ];
  box("Join the class", "invite", buildLinks(address("", `class=${code}`), fields));
}

/** @param {(code: string) => void} join */
export function askForCode(join) {
  const plain = { autocomplete: "off", autocapitalize: "characters", spellcheck: false };
  const field = el("input", { type: "text", required: "", pattern: ".*\\w.*", autofocus: "", size: 8, ...plain });
  const form = el(
    "form",
    { class: "row", method: "dialog", onsubmit: () => join(field.value) },
    el("label", { class: "row" }, "The code on the screen", field),
    el("button", { class: "start" }, "Join"),
  );
  box("Join a class", "join", form, el("p", {}, "You need no name. No one can tell which answers are yours."));
}
