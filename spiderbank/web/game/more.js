/**
 * The More dialog.
 * @import {Dealer} from "./dealer.js"
 * @import {Game} from "./game.js"
 * @import {Library} from "./library.js"
 */

import { chooseDaily } from "./calendar.js";
import { ask, byId, inputById } from "./dom.js";
import { runErrand } from "./errands.js";
import { linkTo } from "./links.js";
import { oddRulesInWords } from "./names.js";
import { warn } from "./notice.js";
import { finishesItself, mayPeek, setFinishesItself, setMayPeek } from "./records.js";
import { gamePutAside } from "./saves.js";
import { showWin } from "./showing.js";
import { showStatistics } from "./statistics.js";

/** @param {Game} game @param {Library} library @param {Dealer} dealer */
export async function chooseMore(game, library, dealer) {
  offerSetting("may-peek", mayPeek() === true, setMayPeek);
  offerSetting("finishes-itself", finishesItself(), setFinishesItself);
  byId("take-back").hidden = !gamePutAside();
  const { moves, isInProgress, position } = game.session;
  byId("give-up").hidden = moves.length === 0;
  byId("give-up").textContent = isInProgress ? "Give up and review" : "Review this game";
  byId("odd-rules").textContent = oddRulesInWords(position);
  const choice = await ask("more-dialog");
  if (choice === "restart") dealer.restart();
  if (choice === "review") game.review();
  if (choice === "back") dealer.takeBack();
  if (choice === "statistics") showStatistics(game, library, dealer);
  if (choice === "calendar") chooseDaily(library, dealer, game.position);
  if (choice === "share") share(linkTo(game.session.deal));
  if (choice === "show") {
    runErrand(
      "Loading the win…",
      () => library.solution(game.session.deal),
      (solution) =>
        solution ? showBankedWin(game, solution) : warn("This deal is no longer in the bank"),
    );
  }
}

/** @param {Game} game @param {string[]} solution */
function showBankedWin(game, solution) {
  function leave() {
    game.comeBack();
    byId("more").focus();
  }
  showWin(game, solution, { from: game.session.after(0), label: "Back to my game", leave });
}

/** @param {string} id @param {boolean} isOn @param {(isOn: boolean) => void} keep */
function offerSetting(id, isOn, keep) {
  const box = inputById(id);
  box.checked = isOn;
  box.onchange = () => keep(box.checked);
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
