// What the reader has chosen for each table. It lasts as long as the tab, through reloads.
import { Stored } from "../lib/storage.js";

/**
 * @typedef {object} Draft
 * @property {string} source a published table's name, or the secret id of an upload
 * @property {string} [filename] of an upload
 * @property {string} [likeness] its name and its columns, by which a later version of it is known
 * @property {boolean} [fitted] whether an upload has ever given a fit
 * @property {Record<string, string>} choices of how to read it
 * @property {?string} target null until the reader says, or the table does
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

const FITTED = 3; // uploads that are kept, beside one that has not given a fit

const stored = new Stored("sessionStorage", "lab");

/** @param {string} source @param {string} [filename] @returns {Draft} */
export function newDraft(source, filename) {
  const options = { standardize: true, intercept: true, folds: 10 };
  return { source, filename, choices: {}, target: null, on: [], off: [], ...options, query: {} };
}

/** @returns {Draft[]} the one that was last looked at comes last */
export const allDrafts = () => stored.read()?.drafts ?? [];

/** @param {Draft} draft @returns {string[]} the uploads that have made way for it */
export function keepDraft(draft) {
  const others = allDrafts().filter(({ source }) => source !== draft.source);
  const rivals = others.filter(({ filename, fitted }) => filename && draft.filename && !fitted === !draft.fitted);
  const kept = draft.fitted ? rivals.filter(({ likeness }) => likeness !== draft.likeness).slice(1 - FITTED) : [];
  const gone = rivals.filter((each) => !kept.includes(each));
  stored.write({ drafts: [...others.filter((each) => !gone.includes(each)), draft] });
  return gone.map(({ source }) => source);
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
