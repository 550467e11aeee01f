/**
 * The calendar of daily deals: which were won, and a way to play any that was missed.
 * @import {Dealer} from "./dealer.js"
 * @import {Library, Shelf} from "./library.js"
 * @import {Variant} from "./records.js"
 */

import { addDays, dateInWords, localDate, noonOf } from "./dates.js";
import { ask, byId, create, inputById, plural, setUsable } from "./dom.js";
import { variantName } from "./names.js";
import { dailiesWon } from "./records.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

/** @param {string} date */
const firstOfMonth = (date) => `${date.slice(0, 8)}01`;

/** Days in a row that were won. Today does not break it until it is over. @param {Variant} variant */
export function dailyStreak(variant) {
  const [won, today] = [new Set(dailiesWon(variant)), localDate()];
  let [date, days] = [won.has(today) ? today : addDays(today, -1), 0];
  for (; won.has(date); date = addDays(date, -1)) days++;
  return days;
}

/** @param {Library} library @param {Dealer} dealer @param {Variant} variant The one shown first. */
export async function chooseDaily(library, dealer, variant) {
  const [choice, days, today] = [inputById("daily-game"), byId("days"), localDate()];
  const shelf = () => library.shelves[Number(choice.value)];
  let [month, start] = [firstOfMonth(today), firstOfMonth(today)];

  function draw() {
    const won = dailiesWon(shelf());
    const dates = Array.from({ length: 31 }, (_, day) => addDays(month, day));
    const shown = dates.filter((date) => firstOfMonth(date) === month);
    const blanks = Array.from({ length: (noonOf(month).getDay() + 6) % 7 }, () => create("span"));
    const focused = days.querySelector("button:focus")?.getAttribute("value");
    days.replaceChildren(...blanks, ...shown.map((date) => dayButton(date, won.includes(date))));
    if (focused) focusOn(focused);
    byId("month").textContent = dateInWords(month, { month: "long", year: "numeric" });
    setUsable("month-before", month > start);
    setUsable("month-after", month < firstOfMonth(today));
    const count = shown.filter((date) => won.includes(date)).length;
    const streak = plural(dailyStreak(shelf()), "day");
    byId("daily-text").textContent = `${count} won this month. Streak: ${streak}.`;
  }

  /** @param {string} date @param {boolean} isWon */
  function dayButton(date, isWon) {
    const button = create("button", {
      value: date,
      textContent: String(Number(date.slice(8))),
      className: isWon ? "won" : "",
      disabled: date > today || (date < start && date !== today),
    });
    const name = dateInWords(date, { day: "numeric", month: "long" });
    button.setAttribute("aria-label", isWon ? `${name}, won` : name);
    if (date === today) button.setAttribute("aria-current", "date");
    return button;
  }

  /** @param {string} date */
  function focusOn(date) {
    /** @type {HTMLElement | null} */ (days.querySelector(`[value="${date}"]`))?.focus();
  }

  async function drawShelf() {
    const chosen = shelf();
    draw();
    const first = await library.firstDaily(chosen).catch(() => today);
    if (chosen !== shelf()) return;
    start = first;
    draw();
  }

  /** @param {number} shift In days from the month's first. */
  const turnPage = (shift) => {
    const next = firstOfMonth(addDays(month, shift));
    if (shift < 0 ? month > start : next <= today) month = next;
    draw();
  };

  choice.replaceChildren(
    ...library.shelves.map((each, index) => new Option(variantName(each), String(index))),
  );
  choice.value = String(library.shelves.indexOf(library.shelf(variant) ?? library.shelves[0]));
  choice.onchange = drawShelf;
  byId("month-before").onclick = () => turnPage(-1);
  byId("month-after").onclick = () => turnPage(31);
  days.onkeydown = ({ key, target }) =>
    key in ARROWS && focusOn(addDays(/** @type {HTMLButtonElement} */ (target).value, ARROWS[key]));
  drawShelf();
  const answer = ask("daily-dialog");
  focusOn(today);
  const date = await answer;
  if (date) dealer.playDaily(shelf(), date);
}
