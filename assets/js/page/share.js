// The Share box: a link to this very state, its QR code, an iframe snippet, and the figure as a file.
import { saveFigure } from "../figure/saving.js";
import { button, dialog, el, fill, setText } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { Stored } from "../lib/storage.js";

const sharing = new Stored("sessionStorage", "sharing"); // the network that the presenter has picked

/** A read-only field with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const field = el("input", { type: "text", readonly: "", value: text, "aria-label": label });
  const done = el("span", { role: "status" });
  const copy = () => {
    field.select();
    // navigator.clipboard does not exist on a classroom's plain http address.
    done.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
  return el("div", { class: "copyable" }, field, button(`Copy ${label}`, copy), done);
}

/**
 * @param {HTMLElement} root
 * @param {import("../figure/figure.js").Figure} figure
 * @param {import("./lesson.js").Lesson} data
 * @param {(view: ?string) => string} link the address of the present state
 */
export function openShare(root, figure, data, link) {
  const status = el("p", { role: "status" });
  /** Closing the box calls it off. @param {"svg" | "png"} format */
  async function saveAs(format) {
    await figure.caughtUp(() => setText(status, "It will be saved as soon as the picture has loaded."));
    setText(status, "");
    if (!status.isConnected) return;
    const failed = () => setText(status, "It could not be saved. Check your connection.");
    await saveFigure(figure, format, data.path || "home").catch(failed);
  }
  /** @param {"svg" | "png"} format */
  const save = (format) => button(`Save as ${format.toUpperCase()}`, () => saveAs(format));
  /** @param {string} reachable */
  function fields(reachable) {
    const src = new URL(link("figure"), reachable).href;
    const iframe = el("iframe", { src, title: data.title, width: "100%", height: 540, style: "border: 0" });
    return [copyable("link", reachable), el("h3", {}, "In a course page"), copyable("snippet", iframe.outerHTML)];
  }
  const links = data.table?.private
    ? el("p", {}, "This figure shows your own table. It is yours alone, so it has no link.")
    : buildLinks(link(null), fields);
  const files = [el("h3", {}, "As a file"), el("p", { class: "row" }, save("svg"), save("png")), status];
  dialog(root, "Share this picture", "share", links, ...files);
}

/**
 * A link as other devices must type it, with its QR code.
 * @param {string} address on this site
 * @param {(link: string) => Node[]} fields what to show of it
 * @returns {HTMLElement}
 */
export function buildLinks(address, fields) {
  const [links, own] = [el("div"), new URL(address, location.href).href];
  host.share(own).then(
    (offers) => (offers.length ? offer(links, offers, fields) : explain(closed())),
    () => explain([el("p", {}, "The server did not answer, so there is no QR code.")]),
  );
  /** @param {Node[]} why */
  const explain = (why) =>
    links.append(...why, el("details", {}, el("summary", {}, "For this computer only"), ...fields(own)));
  return links;
}

/** @param {HTMLElement} links @param {import("../lib/host.js").Shared[]} offers @param {(link: string) => Node[]} fields */
function offer(links, offers, fields) {
  const chosen = el("div");
  const picker = el("select", { onchange: show }, ...offers.map(({ network }) => el("option", {}, network)));
  picker.selectedIndex = Math.max(
    0,
    offers.findIndex(({ network }) => network === sharing.read()?.network),
  );
  async function show() {
    const { link: reachable, qr, network, remark } = offers[picker.selectedIndex];
    if (offers.length > 1) sharing.write({ network });
    const place = el("p", { class: "qr" }, "The QR code will come with the live figures.");
    chosen.replaceChildren(place, ...(remark ? [el("p", {}, remark)] : []), ...fields(reachable));
    place.replaceWith(
      el("img", { class: "qr", src: typeof qr === "string" ? qr : await qr(), alt: "QR code of the link below" }),
    );
  }
  fill(links, {}, [
    offers.length > 1 && el("p", {}, el("label", { class: "row" }, "The students’ network", picker)),
    chosen,
  ]);
  show();
}

const closed = () => [
  el(
    "p",
    {},
    "Only this computer can open the app now, so there is no address for the room. To open it to your network, stop it and start it again with:",
  ),
  el("pre", {}, "ridge-walkthrough --classroom"),
  el("p", {}, "From a clone, that is ", el("code", {}, "python run.py --classroom"), "."),
];
