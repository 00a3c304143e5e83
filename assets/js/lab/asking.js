// Asks the host about a table. If the server has lost an upload whose file this page still has, it is sent again.
import { host } from "../lib/host.js";

/** The uploads of this visit, by id. They are in memory only, so a reload leaves just the server's copy. */
export const files = /** @type {Map<string, Blob>} */ (new Map());

/** Its message is for the reader. */
export class Trouble extends Error {
  /** @param {"refused" | "stopped" | "gone" | "unreachable"} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/**
 * @param {string} question
 * @param {Partial<import("./drafts.js").Draft>} draft
 * @param {object} [more] of the request
 * @param {import("../lib/host.js").Asking} [how]
 * @returns {Promise<any>}
 */
export async function ask(question, { source, filename, choices }, more = {}, how = {}) {
  const request = { ask: question, source, choices, ...more, ...(how.file && { filename }) };
  const reply = await host.lab(request, how).catch(() => {
    how.signal?.throwIfAborted();
    throw new Trouble("unreachable", "The server is not answering, so nothing here can change. Still trying…");
  });
  how.signal?.throwIfAborted();
  if (reply.problem) throw new Trouble("refused", reply.problem);
  if (!reply.gone) return reply;
  if (files.has(source) && !how.file)
    return ask(question, { source, filename, choices }, more, { ...how, file: files.get(source) });
  throw new Trouble(
    "gone",
    `The server no longer has “${filename}”: it was restarted, or you were away too long. Give it the same table again, and your choices will be as you left them.`,
  );
}

/** @param {string[]} ids of uploads */
export function forget(ids) {
  for (const id of ids) files.delete(id);
  if (ids.length) ask("forget", {}, { ids }).catch(() => {}); // an absent server has forgotten them already
}
