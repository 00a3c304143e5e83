// A line over the page that says what is being loaded, or what could not be.
import { button, el, fill, setText } from "../../lib/dom.js";

const notices = document.body.appendChild(el("div", { class: "rw starting" }));

export class Notice {
  constructor() {
    /** What to do again, after a failure. @type {?(() => void)} */
    this.again = null;
    this.text = el("span");
    this.meter = el("progress", { "aria-label": "Share loaded" });
    this.retry = button("Try again", () => this.again());
    this.close = button("×", () => this.show(false), { class: "quiet", "aria-label": "Close this message" });
    this.node = el("div", { class: "working", role: "status" }, this.text, this.meter, this.retry, this.close);
  }

  /** @param {string} text @param {?(() => void)} [again] */
  say(text, again = null) {
    this.again = again;
    setText(this.text, text);
    this.meter.hidden = Boolean(again);
    this.retry.hidden = this.close.hidden = !again;
  }

  /** @param {string} what @param {() => void} again */
  fail(what, again) {
    this.say(`${what} could not be loaded. Check your connection.`, again);
    this.show(true);
  }

  /** @param {number} share */
  progress(share) {
    fill(this.meter, { value: share < 1 ? share : null });
  }

  /** @param {boolean} shown */
  show(shown) {
    if (!shown) this.node.remove();
    else if (!this.node.isConnected) notices.append(this.node);
  }
}
