// What the browser keeps for the reader. What it refuses to keep (it is full, or in an iframe) lasts until a reload.
import { host } from "./host.js";

/** @param {any} value @returns {boolean} whether it is a plain table of named values */
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export class Stored {
  /** @param {"localStorage" | "sessionStorage"} where @param {string} key */
  constructor(where, key) {
    this.where = where;
    this.key = `ridge-walkthrough.${key}`;
    /** The last value written, for as long as the browser has not taken it. @type {?Record<string, any>} */
    this.unsaved = null;
  }

  get store() {
    return host.storage?.(this.where) ?? window[this.where];
  }

  /** @returns {?Record<string, any>} empty if nothing is stored, and null if it cannot be read as a table */
  read() {
    if (this.unsaved) return this.unsaved;
    try {
      const value = JSON.parse(this.store.getItem(this.key) ?? "{}");
      return isTable(value) ? value : null;
    } catch (error) {
      return error instanceof SyntaxError ? null : {};
    }
  }

  /** @param {Record<string, any>} value @returns {boolean} whether the browser took it */
  write(value) {
    try {
      this.store.setItem(this.key, JSON.stringify(value));
      this.unsaved = null;
    } catch {
      this.unsaved = value;
    }
    return !this.unsaved;
  }
}
