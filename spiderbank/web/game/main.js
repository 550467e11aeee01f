/** Opens the linked, saved or a new game, and wires up the page. */

import { isWon, positionKey } from "../kit/rules.js";
import { Adviser } from "./adviser.js";
import { ask, byId, causeOf, say } from "./dom.js";
import { Game } from "./game.js";
import { Keyboard } from "./keyboard.js";
import { Library } from "./library.js";
import { chooseMore, chooseNewGame } from "./menus.js";
import { listenToPointer } from "./pointer.js";
import { Session } from "./session.js";
import { savedGame } from "./storage.js";

/** @param {unknown} error */
const report = (error) => say(causeOf(error), { warning: true });

/** @param {Library} library */
async function openingGame(library) {
  const saved = savedGame();
  let [linked, fault] = [/** @type {Session["deal"] | null} */ (null), ""];
  try {
    linked = await library.linked(new URLSearchParams(location.search));
  } catch (error) {
    fault = `That link did not work: ${causeOf(error)}`;
  }
  // Or a reload after the next new game would bring the linked one back.
  history.replaceState(null, "", location.pathname);
  if (saved && !linked) return { session: saved, fault };
  if (saved && linked && saved.moves.length > 0 && !isWon(saved.position)) {
    const isSame = positionKey(linked.position) === positionKey(saved.deal.position);
    if (isSame || !(await ask("link-dialog"))) return { session: saved, fault };
  }
  const usual = library.shelf({ game: "spider", suits: 1 }) ?? library.shelves[0];
  return { session: new Session(linked ?? (await library.pick(usual, null))), fault };
}

async function main() {
  say("");
  const library = await Library.open();
  const { session, fault } = await openingGame(library);
  const game = new Game(session);
  const adviser = new Adviser(game, library.service);
  const commands = {
    deal: () => game.play("deal"),
    undo: () => game.undo(),
    hint: () => adviser.hint().catch(report),
  };
  const keyboard = new Keyboard(game.board, game.hand, commands);
  game.onDrawn = (focus) => keyboard.refresh(focus);
  game.onWantsNewGame = () => chooseNewGame(game, library).catch(report);
  listenToPointer(game.board, game.hand, () => game.draw());

  byId("stock").onclick = commands.deal;
  byId("undo").onclick = commands.undo;
  byId("hint").onclick = commands.hint;
  byId("new").onclick = game.onWantsNewGame;
  byId("more").onclick = () => chooseMore(game, library).catch(report);
  byId("can-win").onclick = () => adviser.canWin().catch(report);
  byId("can-win").hidden = !library.service;

  game.start(session);
  if (fault) say(fault, { warning: true });
  else if (session.moves.length === 0 && !byId("message").textContent)
    say("Tap a card and then a column, or drag it");
}

main().catch((error) => report(`The game could not start: ${causeOf(error)}`));
