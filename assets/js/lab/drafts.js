// What the reader has chosen for each table. It lasts as long as the tab, through reloads.
import { Stored } from "../lib/storage.js";

/**
 * @typedef {object} Draft
 * @property {string} source a published table's name, or the secret id of an upload
 * @property {string} [filename] of an upload
 * @property {string} [title] the same, but unlike any other
 * @property {string} [columns] its names as first read, by which a later version of it is known
 * @property {string} [replaces] the earlier version, which stays until this one has been fitted
 * @property {boolean} [fitted] whether an upload has ever given a fit
 * @property {Record<string, string>} choices of how to read it
 * @property {?string} target null until the reader says, or the table does
 * @property {string} [former] the target before that
 * @property {string[]} on columns that the reader has made features. The rest follow their defaults
 * @property {string[]} off
 * @property {boolean} standardize
 * @property {boolean} intercept
 * @property {number} folds
 * @property {Record<string, string>} query the figure's controls, as a link would hold them
 *
 * @typedef {import("./preview.js").Table} Table
 * @typedef {{target: string, features: string[], standardize: boolean, intercept: boolean, folds: number}} Settings
 */

export const MOST = 5; // uploads that a tab keeps

const stored = new Stored("sessionStorage", "lab");

/** @param {string} source @param {string} [filename] @returns {Draft} */
export function newDraft(source, filename) {
  const options = { standardize: true, intercept: true, folds: 10 };
  return { source, filename, choices: {}, target: null, on: [], off: [], ...options, query: {} };
}

/** @returns {Draft[]} the one that was last looked at comes last */
export const allDrafts = () => stored.read()?.drafts ?? [];

/** @param {Draft} draft @returns {Draft | undefined} the upload that has made way for it: if possible, one with no fit */
export function keepDraft(draft) {
  const others = allDrafts().filter(({ source }) => source !== draft.source);
  const uploads = others.filter(({ filename, source }) => filename && source !== draft.replaces);
  const gone =
    draft.filename && uploads.length >= MOST ? (uploads.find(({ fitted }) => !fitted) ?? uploads[0]) : undefined;
  stored.write({ drafts: [...others.filter((each) => each !== gone), draft] });
  return gone;
}

/**
 * A table with the name of an earlier one takes over its target and features. With its columns too, it takes over how
 * it was read, and a file then replaces the earlier one, once it has been fitted.
 * @param {Draft} fresh
 * @param {Table} table
 * @param {boolean} isFile and not pasted cells
 * @returns {Draft}
 */
export function uploadedDraft(fresh, table, isFile) {
  const columns = JSON.stringify(table.columns.map(({ name }) => name));
  const namesakes = allDrafts().filter(({ filename }) => filename === fresh.filename);
  const twin = namesakes.findLast((each) => each.columns === columns);
  const earlier = twin ?? (isFile && namesakes.length ? { ...namesakes.at(-1), choices: {} } : fresh);
  const replaces = isFile ? twin?.source : undefined;
  let title = replaces ? twin.title : fresh.filename;
  for (let copy = 2; !replaces && namesakes.some((each) => each.title === title); copy++)
    title = `${fresh.filename} (${copy})`;
  return { ...earlier, source: fresh.source, fitted: false, columns, replaces, title };
}

/** @param {string} source */
export function dropDraft(source) {
  stored.write({ drafts: allDrafts().filter((draft) => draft.source !== source) });
}

/** @param {Draft} draft @param {Table} table @returns {Settings} whose target is "" while there is none */
export function settingsOf(draft, { columns, target: evident }) {
  const [on, off] = [new Set(draft.on), new Set(draft.off)];
  const target = columns.find(({ name, numeric }) => numeric && name === (draft.target ?? evident))?.name ?? "";
  const used = columns.filter(({ name, reason, width }) => width && (reason ? on.has(name) : !off.has(name)));
  const { standardize, intercept, folds } = draft;
  const features = used.map(({ name }) => name).filter((name) => name !== target);
  return { target, features, standardize, intercept, folds };
}

/** @param {Draft} draft @param {string[]} names @param {boolean} used @returns {Partial<Draft>} */
export function using(draft, names, used) {
  const named = new Set(names);
  const [on, off] = [draft.on, draft.off].map((list) => list.filter((name) => !named.has(name)));
  return used ? { on: [...on, ...names], off } : { on, off: [...off, ...names] };
}

/** @param {string} source @param {Settings} settings as a link gives them @param {Table} table @returns {Draft} */
export function linkedDraft(source, { features, ...settings }, table) {
  const usual = settingsOf({ ...newDraft(source), ...settings }, table).features;
  const off = usual.filter((name) => !features.includes(name));
  return { ...newDraft(source), ...settings, on: features, off };
}

/**
 * Another header row or alphabet renames the columns. What was chosen for a column stays with it.
 * @param {Draft} draft
 * @param {Table} before
 * @param {Table} after
 * @returns {Draft}
 */
export function followNames(draft, before, after) {
  const byPlace = new Map(after.columns.map(({ place, name }) => [place, name]));
  const names = new Map(before.columns.map(({ place, name }) => [name, byPlace.get(place) ?? name]));
  /** @param {string} name */
  const renamed = (name) => names.get(name) ?? name;
  /** @param {string} key */
  const rekeyed = (key) => key.replace(/(?<=^(?:kind|stray|case|also missing):).+/, renamed);
  return {
    ...draft,
    choices: Object.fromEntries(Object.entries(draft.choices).map(([key, choice]) => [rekeyed(key), choice])),
    target: renamed(draft.target ?? before.target),
    on: draft.on.map(renamed),
    off: draft.off.map(renamed),
  };
}
