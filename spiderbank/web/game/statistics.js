/**
 * The Statistics dialog, which also saves and loads a player's progress.
 * @import {Dealer} from "./dealer.js"
 * @import {Game} from "./game.js"
 * @import {Library} from "./library.js"
 */

import { ask, byId, create, inputById, plural } from "./dom.js";
import { causeOf } from "./errands.js";
import { gameTitle } from "./names.js";
import { loadProgress, saveProgress } from "./progress.js";
import { levelsWon, statistics } from "./records.js";
import { showScoreboard } from "./scoreboard.js";

/** @param {Game} game @param {Library} library @param {Dealer} dealer */
export function showStatistics(game, library, dealer) {
  const [picker, note] = [inputById("progress-file"), byId("progress-note")];
  note.textContent = "";
  byId("save-progress").onclick = saveProgress;
  byId("load-progress").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    picker.value = ""; // or choosing the same file again would go unnoticed
    if (!file) return;
    try {
      const loaded = await loadProgress(file);
      note.textContent = loaded.isKept
        ? "Your progress is loaded."
        : "Your progress is loaded, but this browser is not saving it.";
      if (loaded.game?.isInProgress) await dealer.takeUp(loaded.game);
      showScoreboard(game.session);
      fillTable(game, library);
    } catch (error) {
      note.textContent = `Nothing was changed: ${causeOf(error)}.`;
    }
  };
  fillTable(game, library);
  ask("statistics-dialog");
}

/** A row for the game on the table, and each other that has been played. @param {Game} game @param {Library} library */
function fillTable({ session }, library) {
  const rows = library.shelves.flatMap((shelf) => {
    const { played, won, streak, longest, best } = statistics(shelf, session);
    if (!played && best === null && shelf !== library.shelf(session.position)) return [];
    const [name, wins, row] = [create("th", { scope: "row" }), create("td"), create("tr")];
    const rate = played ? `${Math.round((100 * won) / played)}%` : "";
    name.append(
      gameTitle(shelf.game),
      create("small", { textContent: plural(shelf.suits, "suit") }),
    );
    wins.append(`${won} of ${played}`, create("small", { textContent: rate }));
    const others = [streak, longest, best ?? "–"].map(String);
    row.append(name, wins, ...others.map((textContent) => create("td", { textContent })));
    return [row];
  });
  byId("figures").replaceChildren(...rows);
  const { levelCount } = library;
  byId("levels-won").textContent = levelCount
    ? `Levels won: ${Math.min(levelsWon(), levelCount)} of ${levelCount}.`
    : "";
}
