// What the browser keeps for the reader. Where storage is refused (some iframes), it lasts until a reload.

export class Stored {
  /** @param {"localStorage" | "sessionStorage"} where @param {string} key */
  constructor(where, key) {
    this.where = where;
    this.key = `ridge-walkthrough.${key}`;
    this.copy = {};
  }

  /** @returns {Record<string, any>} */
  read() {
    try {
      this.copy = { ...JSON.parse(window[this.where].getItem(this.key)) };
    } catch {
      // Refused or mangled: the copy serves.
    }
    return this.copy;
  }

  /** @param {Record<string, any>} value */
  write(value) {
    this.copy = value;
    try {
      window[this.where].setItem(this.key, JSON.stringify(value));
    } catch {
      // Refused: the copy serves.
    }
  }
}
