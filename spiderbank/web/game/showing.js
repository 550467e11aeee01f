/** "Show me the win": plays a solution from the opening, and leaves the player's game as it was. @import {Game} from "./game.js" */

import { byId, inputById } from "./dom.js";
import { say } from "./notice.js";
import { Session } from "./session.js";

const PACE_MS = 650;

/** @param {Game} game @param {string[]} solution */
export function showWin(game, solution) {
  const shown = new Session(game.session.deal);
  const [pause, step] = [inputById("pause"), inputById("step")];
  let timer = 0;

  /** @param {boolean} running */
  function setRunning(running) {
    clearInterval(timer);
    timer = running ? setInterval(advance, PACE_MS) : 0;
    pause.textContent = running ? "Pause" : "Play";
  }

  function advance() {
    if (game.showing !== shown) return setRunning(false);
    shown.play(solution[shown.moves.length]);
    game.draw();
    const isOver = shown.moves.length === solution.length;
    say(
      isOver
        ? `That is the win: a score of ${shown.score}.`
        : `Move ${shown.moves.length} of ${solution.length}`,
    );
    if (!isOver) return;
    setRunning(false);
    pause.disabled = step.disabled = true;
    byId("leave").focus();
  }

  pause.onclick = () => setRunning(!timer);
  step.onclick = () => {
    setRunning(false);
    advance();
  };
  byId("leave").onclick = () => {
    setRunning(false);
    game.resume();
    byId("more").focus();
  };
  pause.disabled = step.disabled = false;
  game.showing = shown;
  game.board.clear();
  game.draw();
  say(`The win, from the opening deal, in ${solution.length} moves`);
  setRunning(true);
  pause.focus();
}
