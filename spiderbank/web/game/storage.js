/** Values kept on the device. Storage may be missing, full or spoiled, and play goes on regardless. */

/** Sites in different folders of one host share a localStorage, so each key names its folder. */
const PREFIX = `spiderbank:${new URL("..", import.meta.url).pathname}:`;
/** The keys of version 0.1 named no folder. They are read until the site has its own, and never changed. */
const SHARED_PREFIX = "spiderbank.";

/** Stands in for storage that refuses to be written. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function readText(name) {
  try {
    return (
      unsaved.get(name) ??
      localStorage.getItem(PREFIX + name) ??
      localStorage.getItem(SHARED_PREFIX + name)
    );
  } catch {
    return null;
  }
}

/** @param {string} name @returns {any} */
export function read(name) {
  try {
    return JSON.parse(readText(name) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether the value will outlast the page. @param {string} name @param {unknown} value */
export function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
  return !unsaved.has(name);
}

/** A page that slept, in the background or in the history, missed its storage events. @param {() => void} check */
export function whenStorageMayHaveChanged(check) {
  for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, check);
}
