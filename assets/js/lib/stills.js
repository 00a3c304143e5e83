// Frames that were drawn ahead of time, as course/stills.py packs them.
import { fetchFile } from "./host.js";

/** @typedef {(view: string, state: import("./host.js").State) => Record<string, any> | undefined} Stills */

/** @type {Map<string, Promise<Stills>>} */
const packs = new Map();

/** @param {string} view @param {import("./host.js").State} state */
const keyOf = (view, state) => JSON.stringify([view, Object.entries(state).sort()]);

/** A pack that cannot be fetched is empty, and is asked for again next time. @param {string} name @returns {Promise<Stills>} */
export function stillsOf(name) {
  if (!packs.has(name)) packs.set(name, unpack(name));
  return packs.get(name);
}

/** @param {string} name @returns {Promise<Stills>} */
async function unpack(name) {
  /** @type {{parts: [string, any][], frames: [string, import("./host.js").State, number[]][]}} */
  const { parts, frames } = await fetchFile(`stills/${name}.json`)
    .then((response) => response.json())
    .catch(() => packs.delete(name) && { frames: /** @type {[]} */ ([]) });
  const numbers = new Map(frames.map(([view, state, list]) => [keyOf(view, state), list]));
  return (view, state) => {
    const list = numbers.get(keyOf(view, state));
    return list && Object.fromEntries(list.map((number) => parts[number]));
  };
}
