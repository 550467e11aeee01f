/**
 * The New dialog.
 * @import {Tier} from "../kit/types.js"
 * @import {Dealer} from "./dealer.js"
 * @import {Game} from "./game.js"
 * @import {Library} from "./library.js"
 */

import { chooseDaily } from "./calendar.js";
import { localDate } from "./dates.js";
import { nextLevel } from "./dealer.js";
import { ask, byId, create, inputById } from "./dom.js";
import { gameTitle, layoutInWords, oddRulesInWords, variantName } from "./names.js";

/** @param {string} name */
const radios = (name) =>
  /** @type {HTMLInputElement[]} */ ([...byId("new-form").querySelectorAll(`[name=${name}]`)]);

/** @param {string} name */
const valueOf = (name) => radios(name).find(({ checked }) => checked)?.value ?? "";

/** @param {string} name @param {string} value */
function choose(name, value) {
  for (const input of radios(name)) input.checked = input.value === value;
}

/** Greys out the choices that no bank has, and moves off one that was chosen. @param {string} name @param {(value: string) => boolean} exists */
function allow(name, exists) {
  const inputs = radios(name);
  for (const input of inputs) input.disabled = !exists(input.value);
  if (!inputs.some((input) => input.checked && !input.disabled))
    choose(name, inputs.find((input) => !input.disabled)?.value ?? "");
}

/** Each of the site's games, with a line on its rules. @param {Library} library */
function offerGames({ shelves }) {
  const games = new Map(shelves.map((shelf) => [shelf.game, shelf]));
  const rows = [...games].map(([game, shelf]) => {
    const input = create("input", { type: "radio", name: "game", value: game });
    const line = create("small", { id: `rules-of-${game}`, textContent: layoutInWords(shelf) });
    input.setAttribute("aria-label", gameTitle(game));
    input.setAttribute("aria-describedby", line.id);
    const [row, text] = [create("label"), create("span", { textContent: gameTitle(game) })];
    text.append(line);
    row.append(input, text);
    return row;
  });
  byId("games").replaceChildren(...rows);
}

/** Each level opens when the one before it is won. @param {Library} library */
function offerLevels(library) {
  const [reached, list] = [nextLevel(library), inputById("level")];
  byId("levels").hidden = reached === 0;
  list.replaceChildren();
  library.levels.slice(0, reached).forEach((level, index, levels) => {
    const { number, chapter } = level;
    if (chapter && chapter !== levels[index - 1]?.chapter)
      list.append(create("optgroup", { label: `Chapter ${chapter}: ${variantName(level)}` }));
    const option = new Option(`Level ${number} of ${library.levelCount}`, String(number));
    if (chapter) list.lastElementChild?.append(option);
    else list.append(option);
  });
  list.value = String(reached);
}

/** @param {Game} game @param {Library} library @param {Dealer} dealer */
export async function chooseNewGame(game, library, dealer) {
  const chosen = () => library.shelf({ game: valueOf("game"), suits: Number(valueOf("suits")) });
  async function offerWhatExists() {
    allow("game", () => true);
    allow("suits", (suits) =>
      Boolean(library.shelf({ game: valueOf("game"), suits: Number(suits) })),
    );
    allow("tier", () => true);
    const shelf = chosen();
    byId("promise").textContent = `Every deal can be won. ${shelf ? oddRulesInWords(shelf) : ""}`;
    const tiers = shelf && (await library.tiers(shelf).catch(() => null));
    if (tiers && shelf === chosen())
      allow("tier", (tier) => ["", "today", ...tiers].includes(tier));
  }
  offerGames(library);
  choose("game", game.position.game);
  choose("suits", String(game.position.suits));
  byId("new-form").onchange = offerWhatExists;
  offerWhatExists();
  offerLevels(library);
  for (const input of radios("game")) input.autofocus = input.checked;
  const [answer, shelf] = [await ask("new-dialog"), chosen()];
  const choice = /** @type {Tier | "today" | ""} */ (valueOf("tier"));
  if (answer === "level") dealer.playLevel(Number(inputById("level").value));
  if (answer === "calendar" && shelf) chooseDaily(library, dealer, shelf);
  if (answer !== "start" || !shelf) return;
  if (choice === "today") dealer.playDaily(shelf, localDate());
  else dealer.pick(shelf, choice || null);
}
