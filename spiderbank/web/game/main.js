/** Opens the saved, linked or a new game, and wires up the page. */

import { Advice } from "./advice.js";
import { Advisers } from "./advisers.js";
import { Dealer, firstDeal } from "./dealer.js";
import { byId } from "./dom.js";
import { Endings } from "./endings.js";
import { runErrand } from "./errands.js";
import { finishWins } from "./finishing.js";
import { keepFocus } from "./focus.js";
import { Game } from "./game.js";
import { Keyboard } from "./keyboard.js";
import { Library } from "./library.js";
import { chooseMore } from "./more.js";
import { chooseNewGame } from "./new-game.js";
import { say } from "./notice.js";
import { listenToPointer } from "./pointer.js";
import { dropStrayPresses } from "./presses.js";
import { offerRemovals } from "./removal.js";
import { offerReviews } from "./review.js";
import { newlySavedGame, saveGame } from "./saves.js";
import { Session } from "./session.js";
import { askToKeepStorage, whenStorageMayHaveChanged } from "./storage.js";
import { keepTitle } from "./title.js";

async function open() {
  const library = await Library.open();
  const saved = newlySavedGame();
  if (saved) return { library, session: saved };
  const fresh = new Session(await firstDeal(library));
  const savedMeanwhile = newlySavedGame();
  if (!savedMeanwhile) saveGame(fresh);
  return { library, session: savedMeanwhile ?? fresh };
}

/** @param {{library: Library, session: Session}} opened */
function play({ library, session }) {
  const game = new Game(session);
  const dealer = new Dealer(game, library);
  const advisers = new Advisers(library);
  const advice = new Advice(game, advisers, new Endings(game, library, dealer));
  const keyboard = new Keyboard(game, () => advice.hint());
  keepFocus(() => keyboard.focus());
  keepTitle(game, library);
  offerRemovals(game);
  offerReviews(game, library, advisers);
  finishWins(game);
  game.addEventListener("move", askToKeepStorage, { once: true });
  dropStrayPresses();
  listenToPointer(game);
  whenStorageMayHaveChanged(() => game.follow());

  byId("stock").onclick = () => game.play("deal");
  byId("new").onclick = () => chooseNewGame(game, library, dealer);
  byId("undo").onclick = () => game.undo();
  byId("redo").onclick = () => game.redo();
  byId("hint").onclick = () => advice.hint();
  byId("can-win").onclick = () => advice.canWin();
  byId("more").onclick = () => chooseMore(game, library, dealer);

  game.resume();
  if (session.moves.length === 0) say("Tap a card and then a column, or drag it");
  dealer.followLink();
  // Only an exported site has a digest. Without the worker, the game still plays online.
  if (library.digest) navigator.serviceWorker?.register("offline.js").catch(() => {});
}

runErrand("Loading…", open, play);
