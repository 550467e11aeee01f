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
import { ask, byId, inputById } from "./dom.js";

/** @param {string} name */
const radios = (name) =>
  /** @type {RadioNodeList} */ (
    /** @type {HTMLFormElement} */ (byId("new-form")).elements.namedItem(name)
  );

/** Greys out the choices that no bank has, and moves off one that was chosen. @param {string} name @param {(value: string) => boolean} exists */
function allow(name, exists) {
  const inputs = /** @type {HTMLInputElement[]} */ ([...radios(name)]);
  for (const input of inputs) input.disabled = !exists(input.value);
  if (!inputs.some((input) => input.checked && !input.disabled)) {
    radios(name).value = inputs.find((input) => !input.disabled)?.value ?? "";
  }
}

/** Each level opens when the one before it is won. @param {Library} library */
function offerLevels(library) {
  const reached = nextLevel(library);
  const names = Array.from(
    { length: reached },
    (_, index) => `Level ${index + 1} of ${library.levelCount}`,
  );
  byId("levels").hidden = reached === 0;
  byId("level").replaceChildren(...names.map((name, index) => new Option(name, String(index + 1))));
  inputById("level").value = String(reached);
}

/** @param {Game} game @param {Library} library @param {Dealer} dealer */
export async function chooseNewGame(game, library, dealer) {
  const chosen = () =>
    library.shelf({ game: radios("game").value, suits: Number(radios("suits").value) });
  async function offerWhatExists() {
    allow("game", (name) => library.shelves.some((shelf) => shelf.game === name));
    allow("suits", (suits) =>
      Boolean(library.shelf({ game: radios("game").value, suits: Number(suits) })),
    );
    allow("tier", () => true);
    const shelf = chosen();
    const tiers = shelf && (await library.tiers(shelf).catch(() => null));
    if (tiers && shelf === chosen())
      allow("tier", (tier) => ["", "today", ...tiers].includes(tier));
  }
  radios("game").value = game.position.game;
  radios("suits").value = String(game.position.suits);
  byId("new-form").onchange = offerWhatExists;
  offerWhatExists();
  offerLevels(library);
  for (const input of /** @type {HTMLInputElement[]} */ ([...radios("game")]))
    input.autofocus = input.checked;
  const [answer, shelf] = [await ask("new-dialog"), chosen()];
  const choice = /** @type {Tier | "today" | ""} */ (radios("tier").value);
  if (answer === "level") dealer.playLevel(Number(inputById("level").value));
  if (answer === "calendar" && shelf) chooseDaily(library, dealer, shelf);
  if (answer !== "start" || !shelf) return;
  if (choice === "today") dealer.playDaily(shelf, localDate());
  else dealer.pick(shelf, choice || null);
}
