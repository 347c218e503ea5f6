// Text into and out of the page: files, and the clipboard.

import { field } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { toast } from "./notify.js";

/** The engine takes no larger request. */
const MAX_FILE_BYTES = 2 << 20;

/**
 * Offers text as a file to save.
 * @param {string} name
 * @param {string} text
 * @param {string} [type]
 */
export function download(name, text, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Lets the user choose a file.
 * @returns {Promise<File | undefined>}
 */
export function pickFile() {
  const input = h("input", { type: "file" });
  return new Promise((resolve) => {
    input.addEventListener("change", () => resolve(input.files?.[0]));
    input.addEventListener("cancel", () => resolve(undefined));
    input.click();
  });
}

/**
 * Lets a file be dropped on an element, which has the class `dropping` while one is over it.
 * Of two such elements, the inner one takes it.
 * @param {HTMLElement} element
 * @param {(file: File) => unknown} ondrop
 */
export function acceptDrops(element, ondrop) {
  element.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    element.classList.remove("dropping");
    ondrop(file);
  });
}

/**
 * A file's text: UTF-8, or UTF-16 where a byte-order mark says so.
 * @param {File} file
 * @returns {Promise<string>}
 */
export async function readText(file) {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`The file ${file.name} is past the limit of 2 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = `${bytes[0]},${bytes[1]}`;
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[start];
  return new TextDecoder(encoding).decode(bytes);
}

/**
 * Copies text, or shows it to be copied where the browser allows no more (as over plain HTTP).
 * @param {string} text
 * @param {string} what such as "Link"
 * @returns {Promise<void>}
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`, { tone: "good" });
  } catch {
    const area = h("textarea", { readonly: true, rows: 4 }, text);
    openDialog("Copy this", field(what, area));
    area.select();
  }
}
