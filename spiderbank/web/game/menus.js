/**
 * The New and More dialogs.
 * @import {Tier} from "../kit/types.js"
 * @import {Game} from "./game.js"
 * @import {Library} from "./library.js"
 */

import { ask, byId, inputById } from "./dom.js";
import { linkTo } from "./library.js";
import { Session } from "./session.js";
import { showWin } from "./showing.js";
import { mayPeek, setMayPeek } from "./storage.js";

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

/** @param {Game} game @param {Library} library */
export async function chooseNewGame(game, library) {
  const chosen = () =>
    library.shelf({ game: radios("game").value, suits: Number(radios("suits").value) });
  async function offerWhatExists() {
    allow("game", (name) => library.shelves.some((shelf) => shelf.game === name));
    allow("suits", (suits) =>
      Boolean(library.shelf({ game: radios("game").value, suits: Number(suits) })),
    );
    const shelf = chosen();
    const tiers = shelf && (await library.tiers(shelf).catch(() => null));
    if (tiers) allow("tier", (tier) => ["", "today", ...tiers].includes(tier));
  }
  radios("game").value = game.position.game;
  radios("suits").value = String(game.position.suits);
  byId("new-form").onchange = offerWhatExists;
  offerWhatExists();
  const shelf = (await ask("new-dialog")) && chosen();
  if (!shelf) return;
  const choice = /** @type {Tier | "today" | ""} */ (radios("tier").value);
  game.start(new Session(await library.pick(shelf, choice || null)));
}

/** @param {Game} game @param {Library} library */
export async function chooseMore(game, library) {
  const setting = inputById("may-peek");
  setting.checked = mayPeek() === true;
  setting.onchange = () => setMayPeek(setting.checked);
  const choice = await ask("more-dialog");
  if (choice === "restart") game.restart();
  if (choice === "show") showWin(game, await library.solution(game.session.deal));
  if (choice === "share") await share(linkTo(game.session.deal));
}

/** @param {string} link */
async function share(link) {
  const [field, note] = [inputById("link"), byId("copied")];
  field.value = link;
  note.textContent = "Copy this link.";
  ask("share-dialog");
  field.select();
  try {
    await navigator.clipboard.writeText(link);
    note.textContent = "The link is copied.";
  } catch {
    // Pages on plain HTTP have no clipboard, and the link is selected already.
  }
}
