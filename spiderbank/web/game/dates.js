/** Dates in the player's own time zone, written like 2027-01-31. */

/** @param {Date} [time] */
export function localDate(time = new Date()) {
  const parts = [time.getFullYear(), time.getMonth() + 1, time.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** At noon, which no change of clocks moves to another day. @param {string} date */
export const noonOf = (date) => new Date(`${date}T12:00`);

/** @param {string} date @param {number} days */
export function addDays(date, days) {
  const time = noonOf(date);
  time.setDate(time.getDate() + days);
  return localDate(time);
}

/** @param {string} date @param {Intl.DateTimeFormatOptions} parts */
export const dateInWords = (date, parts) => noonOf(date).toLocaleDateString("en-GB", parts);
