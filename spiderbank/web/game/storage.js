/** Values kept on the device. Storage may be missing, full or spoiled, and play goes on regardless. */

const FOLDER = new URL("..", import.meta.url).pathname;
/** Sites in different folders of one host share a localStorage, so each key names its folder. */
const PREFIX = `spiderbank:${FOLDER.replace(/\/+/g, "/")}:`;
/** Keys once kept any doubled slash, and before that named no folder. Those are read until the site has its own, and never changed. */
const PREFIXES = [PREFIX, `spiderbank:${FOLDER}:`, "spiderbank."];

/** Stands in for storage that refuses to be written. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function readText(name) {
  try {
    const stored = () => PREFIXES.map((prefix) => localStorage.getItem(prefix + name));
    return unsaved.get(name) ?? stored().find((text) => text !== null) ?? null;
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

export function storedNames() {
  const names = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      const prefix = PREFIXES.find((each) => key.startsWith(each));
      if (prefix) names.add(key.slice(prefix.length));
    }
  } catch {
    // There is no storage.
  }
  return [...names].sort();
}

/** Otherwise a browser may clear the site's storage when it is short of room, or the site is not visited. */
export const askToKeepStorage = () => navigator.storage?.persist?.().catch(() => {});

/** A page that slept, in the background or in the history, missed its storage events. @param {() => void} check */
export function whenStorageMayHaveChanged(check) {
  for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, check);
}
