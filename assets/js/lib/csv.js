// A table as a file that spreadsheets open, and in which text stays text.
import { saveAs } from "./dom.js";

/** @param {string | number | boolean} value */
function cell(value) {
  if (typeof value !== "string") return String(Number(value));
  const formula = /^\s*[=+\-@]/.test(value) && Number.isNaN(Number(value));
  return `"${formula ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

/** @param {string} filename @param {(string | number | boolean)[][]} rows */
export function saveCsv(filename, rows) {
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  saveAs(filename, new Blob(["\ufeff", ...lines], { type: "text/csv" })); // without the mark, Excel garbles accents
}
