// What the renderer asks of whatever shows it: frames, navigation, a link to share, and the lab's answers.

/**
 * @typedef {Record<string, any>} State the values of controls, by name
 * @typedef {{n: number, run: number, view: string, state: State, also: State[]}} Request
 * @typedef {{n: number, parts?: Record<string, any>, also?: Record<string, any>[], error?: string, standIn?: boolean}} Reply
 *   A stand-in is a frame of the view that was asked for, but not of its state. The real reply is still to come
 * @typedef {{receive: (reply: Reply) => void, restart: () => void}} Listener
 *   `restart` says that replies may have been lost
 *
 * @typedef {object} Frames
 * @property {() => boolean} live whether any state can be drawn now, and not only the stills
 * @property {() => number} capacity how many requests may await a reply
 * @property {number} ahead how many further frames a request may ask for. The host sends those that it has time for
 * @property {(request: Request) => void} send
 * @property {() => void} stalled called when replies have stopped coming
 * @property {?Listener} listener the one figure on the page
 *
 * @typedef {{doing?: string, place?: number, share?: number}} Status of long work, or its place in a queue
 * @typedef {{file?: Blob, signal?: AbortSignal, onstatus?: (status: Status) => void}} Asking
 *
 * @typedef {{link: string, qr: string | (() => Promise<string>), network?: string, remark?: string}} Shared
 *
 * @typedef {object} Host
 * @property {string} suffix of a page's address
 * @property {Frames} frames
 * @property {(url: string, replace?: boolean) => void} open show the page at this address
 * @property {(url: string, state: object) => void} rewrite change the present entry of the history
 * @property {(link: string) => Promise<Shared[]>} share the link as other devices must type it, if they can
 * @property {(request: object, how: Asking) => Promise<any>} lab what lab/service.py answers
 * @property {{start: () => void, join: () => void}} [classes] where there is a server to hold them
 * @property {(where: string) => Pick<Storage, "getItem" | "setItem">} [storage] in place of the browser's
 */

/** The path of the site, with a slash at each end. Every page lies directly in it. */
export const base = new URL(".", location.href).pathname;

/** The host fills this in before it shows anything. */
export const host = /** @type {Host} */ ({});

/** @param {string} name of a font, a script or a data file that the host serves beside the modules */
export const fileUrl = (name) => new URL(`../${name}`, import.meta.url).href;

/** Rejects if it cannot be had, and tells the host, which may have a newer build by now. @param {string} name */
export async function fetchFile(name) {
  const response = await fetch(fileUrl(name));
  if (response.ok) return response;
  window.dispatchEvent(new Event("missing"));
  throw new Error(`${name}: status ${response.status}`);
}
