/** A player's progress as a file, to keep or to carry to another device. */

import { localDate } from "./dates.js";
import { create } from "./dom.js";
import { isObject, isRecord, mergeRecord, readRecord } from "./records.js";
import { fromSaved, gamePutAside, putAside } from "./saves.js";
import { read, storedNames } from "./storage.js";

const FORMAT = "spiderbank-player";
const VERSION = 1;
const LARGEST_FILE = 5_000_000;
const URL_LIFE_MS = 60_000;

export function saveProgress() {
  const records = storedNames()
    .map((name) => [name, readRecord(name)])
    .filter(([, value]) => value !== null);
  const [game, aside] = ["game", "aside"].map((name) => fromSaved(read(name)) && read(name));
  const progress = { format: FORMAT, version: VERSION, records: Object.fromEntries(records) };
  const text = JSON.stringify({ ...progress, game, aside });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  create("a", { href, download: `solitaire-progress-${localDate()}.json` }).click();
  setTimeout(URL.revokeObjectURL, URL_LIFE_MS, href);
}

/**
 * Adds a file's records to those on the device, and gives its game. All of the file is checked
 * first: one that is wrong throws, and changes nothing.
 * @param {File} file
 */
export async function loadProgress(file) {
  const { records, game, aside } = checked(file.size > LARGEST_FILE ? "" : await file.text());
  const kept = Object.entries(records).map(([name, value]) => mergeRecord(name, value));
  if (aside && !gamePutAside()) putAside(aside);
  return { game, isKept: kept.every(Boolean) };
}

/** @param {string} text */
function checked(text) {
  const damaged = new Error("that file is damaged");
  if (!text.includes(FORMAT)) throw new Error("that is not a file of saved progress");
  let progress;
  try {
    progress = JSON.parse(text);
  } catch {
    throw damaged;
  }
  const { format, version, records } = progress;
  if (version > VERSION) throw new Error("that file is from a newer version of the game");
  if (format !== FORMAT || version !== VERSION || !isObject(records)) throw damaged;
  if (!Object.entries(records).every(([name, value]) => isRecord(name, value))) throw damaged;
  const [game, aside] = [progress.game, progress.aside].map((saved) => {
    const session = fromSaved(saved);
    if (saved !== null && !session) throw damaged;
    return session;
  });
  return { records, game, aside };
}
