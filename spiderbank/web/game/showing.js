/**
 * Plays a win on the table, and leaves the player's game as it was.
 * @import {Game} from "./game.js"
 * @import {Session} from "./session.js"
 */

import { byId, inputById } from "./dom.js";
import { say } from "./notice.js";

const PACE_MS = 650;

/**
 * @param {Game} game
 * @param {string[]} solution
 * @param {{from: Session, label: string, leave: () => void}} setting Where the win starts, and the way back.
 */
export function showWin(game, solution, { from: shown, label, leave }) {
  const start = shown.moves.length;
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
    shown.play(solution[shown.moves.length - start]);
    game.draw();
    const isOver = shown.moves.length === start + solution.length;
    say(
      isOver
        ? `That is the win: a score of ${shown.score}.`
        : `Move ${shown.moves.length} of ${start + solution.length}`,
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
  byId("leave").textContent = label;
  byId("leave").onclick = () => {
    setRunning(false);
    leave();
  };
  pause.disabled = step.disabled = false;
  game.exhibit(shown, "show-controls");
  say(`The win, from ${start ? "here" : "the opening deal"}, in ${solution.length} moves`);
  setRunning(true);
  pause.focus();
}
