// Small helpers for building the page. Strings become text, never markup, except through `written`.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} tag
 * @param {Record<string, any>} [attributes] "onclick" and the like become listeners
 * @param {...Child} children
 * @returns {any}
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, any>} [attributes] @param {...Child} children @returns {any} */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * An element that holds markup from the course or a scene. A visitor's text must never come here unescaped.
 * @param {string} tag
 * @param {Record<string, any>} attributes
 * @param {string} html
 * @returns {HTMLElement}
 */
export function written(tag, attributes, html) {
  return Object.assign(el(tag, attributes), { innerHTML: html });
}

/** @param {string} html from the course @returns {string} its words alone */
export const plainText = (html) => written("p", {}, html).textContent.replace(/\s+/g, " ").trim();

/**
 * @param {Element} node
 * @param {Record<string, any>} attributes
 * @param {Child[]} [children]
 */
export function fill(node, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {Record<string, any>} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, attributes = {}) {
  // Safari focuses what is clicked only if it has a tabindex.
  return el("button", { type: "button", tabindex: 0, onclick, ...attributes }, label);
}

/** @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent === text) return;
  // A new node would have its parent's style worked out again.
  if (text && node.firstChild instanceof Text && node.childNodes.length === 1) node.firstChild.data = text;
  else node.textContent = text;
}

const LEGIBLE = 5; // refreshes. Digits that change faster are a blur, and each change lays out the whole page
const PAUSE = 80; // ms

/**
 * Rewrite text at the start of a movement, at every fifth refresh of it, and when it pauses. Counting refreshes, not
 * time, leaves most of them to the picture on a slow processor too.
 * @param {() => void} write
 * @returns {(now?: boolean) => void}
 */
export function legibly(write) {
  let [unwritten, timer] = [0, 0];
  const flush = () => {
    if (unwritten) write();
    unwritten = 0;
  };
  return (now = false) => {
    if (++unwritten >= LEGIBLE || now || !timer) flush();
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = 0;
      flush();
    }, PAUSE);
  };
}

/**
 * Limit how often something is done. The last call always runs.
 * @param {() => void} work
 * @param {number} every ms
 * @returns {(now?: boolean) => void}
 */
export function paced(work, every) {
  let [last, timer] = [-every, 0];
  const run = () => {
    clearTimeout(timer);
    [last, timer] = [performance.now(), 0];
    work();
  };
  return (now = false) => {
    if (now || performance.now() - last >= every) run();
    else timer ||= setTimeout(run, 2 * every);
  };
}

/**
 * Give `parent` one child per item, keeping those it has, so that focus and pointer capture survive.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(index: number) => Element} create
 * @param {(node: any, item: T) => void} update
 */
export function mirror(parent, items, create, update) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  for (const [index, item] of items.entries())
    update(parent.children[index] ?? parent.appendChild(create(index)), item);
}

/**
 * Add a script or a stylesheet to the page.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @returns {Promise<Event>}
 */
export function load(tag, attributes) {
  return new Promise((onload, onerror) => document.head.append(el(tag, { ...attributes, onload, onerror })));
}

/**
 * Open a modal dialog, which removes itself on closing.
 * @param {HTMLElement} parent
 * @param {string} title
 * @param {string} kind its CSS class
 * @param {...Child} children
 * @returns {HTMLDialogElement}
 */
export function dialog(parent, title, kind, ...children) {
  const close = () => node.close();
  let outside = false; // where the last press began. Safari has no `closedby`
  /** @param {PointerEvent} event */
  const onpointerdown = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    outside = target === node && (x < left || x > right || y < top || y > bottom);
  };
  const onclick = (/** @type {MouseEvent} */ { target }) => target === node && outside && close();
  const node = el(
    "dialog",
    { class: kind, "aria-label": title, onclose: () => node.remove(), onpointerdown, onclick },
    el("div", { class: "dialog-head" }, el("h2", {}, title), button("Close", close, { class: "quiet" })),
    ...children,
  );
  parent.append(node);
  node.showModal();
  return node;
}

/** @param {string} filename @param {Blob} content */
export function saveAs(filename, content) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari asks the reader first
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
