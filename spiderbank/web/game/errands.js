/** Whatever the player must wait for. Only the latest request is answered, and none once the game has changed. */

import { say, sayWaiting, warn } from "./notice.js";

/** A shorter wait goes unmentioned, so that the message does not flicker. */
const BLINK_MS = 150;

let latest = new AbortController();

export const cancelErrand = () => latest.abort();

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * If `obtain` fails, the player is told why and may try again.
 * @template T
 * @param {string} waiting What to say meanwhile.
 * @param {(signal: AbortSignal) => Promise<T>} obtain Changes nothing on the page.
 * @param {(result: T) => unknown} use
 */
export function runErrand(waiting, obtain, use) {
  cancelErrand();
  latest = new AbortController();
  const { signal } = latest;
  let hasWaited = false;
  const timer = setTimeout(() => {
    hasWaited = true;
    if (!signal.aborted) sayWaiting(waiting);
  }, BLINK_MS);
  function retry() {
    say("");
    runErrand(waiting, obtain, use);
  }
  obtain(signal)
    .finally(() => clearTimeout(timer))
    .then(
      (result) => {
        if (signal.aborted) return;
        if (hasWaited) say("");
        use(result);
      },
      (error) => signal.aborted || warn(causeOf(error), { label: "Try again", accept: retry }),
    );
}
