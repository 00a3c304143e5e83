// Streamlit as the renderer's host, and a place on its page where it shows our data.
import { pathOf } from "../../lib/addresses.js";
import { load } from "../../lib/dom.js";
import { base, fileUrl, host } from "../../lib/host.js";
import { fontsLoaded, render } from "../../page/render.js";
import { offerClasses } from "../../room/membership.js";
import { connect, frames } from "./frames.js";
import { askLab } from "./lab.js";
import { dial } from "./room.js";

/**
 * @typedef {object} Envelope
 * @property {string} files
 * @property {string} json
 * @property {string} [path] of the page that Streamlit has run
 * @property {string[]} [paths] of all its pages
 */

// Streamlit follows the history, and may not write to it. When a rerun ends after the reader has moved on, it would
// push the page that it ran, and that cuts off everything ahead.
const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
history.pushState = history.replaceState = () => {};

let moves = 0;
window.addEventListener("popstate", () => ++moves);
// Streamlit sits out a move that only adds a #fragment, as its own skip link does. We use none.
window.addEventListener("hashchange", () => location.hash && services.open(location.pathname + location.search, true));

/** @type {import("../../lib/host.js").Host} */
const services = {
  suffix: "",
  frames,
  lab: askLab,
  open(url, inPlace = false) {
    (inPlace ? replace : push)(null, "", url);
    window.dispatchEvent(new PopStateEvent("popstate"));
  },
  rewrite: (url, state) => replace(state, "", url),
  share: async (link) => (await fetch(`${base}api/share`, { method: "POST", body: link })).json(),
};
Object.assign(host, services);

export const styled = load("link", { rel: "stylesheet", href: fileUrl("site.css") }).then(fontsLoaded);
offerClasses(dial);

export class Mount {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.parent = parent;
    /** @type {string} */
    this.showing = "";
    /** @type {AbortController | undefined} */
    this.life = undefined;
  }

  /**
   * A page is built once for each move through the history. Other reruns bring data that may be older than the
   * reader's last change, which is ignored.
   * @param {Envelope} envelope
   * @param {(report: object) => void} report
   */
  show({ json, path, paths }, report) {
    connect();
    document.documentElement.dataset.theme = getComputedStyle(document.querySelector(".stApp")).colorScheme;

    const data = JSON.parse(json);
    if (data.kind === "relay") {
      frames.relay = report;
      if (data.reply) frames.listener?.receive(JSON.parse(data.reply));
      return;
    }
    const overtaken = paths?.includes(pathOf()) && path !== pathOf();
    const showing = `${data.id} ${paths ? moves : ""}`;
    if (overtaken || showing === this.showing) return;
    this.clear();
    this.showing = showing;
    this.life = new AbortController();
    render(this.parent, data, { signal: this.life.signal });
  }

  clear() {
    this.showing = "";
    this.life?.abort();
  }
}
