/** Putting every legal move in order, with its reason. @import {Position} from "../types.js" */

import { refusal } from "../rules.js";
import { scores } from "../scorer.js";
import { explain } from "./explaining.js";

/**
 * The scorer's order, led by the first move of a search's `plan`. An empty plan means stuck.
 * @param {Position} position
 * @param {{peek: boolean, plan: string[] | null, losing: string[]}} context
 */
export function rank(position, { peek, plan, losing }) {
  const { closing, scored } = scores(position, peek);
  // Scores are doubled to leave the deal a place between the moves that help and the others.
  const ranked = new Map(scored.map(({ move, score }) => [move, 2 * score || 0]));
  if (!refusal(position, "deal")) ranked.set("deal", 1);
  const stuck = plan?.length === 0;
  if (plan?.length) ranked.set(plan[0], Math.max(...ranked.values(), 0) + 1);
  const spread = Math.max(...ranked.values()) - Math.min(...ranked.values());
  const drop = losing.length < ranked.size ? spread + 1 : 0;
  const hints = [...ranked].map(([move, merit]) => {
    const loses = losing.includes(move);
    const score = loses ? merit - drop : merit;
    const own = plan && move === plan[0] ? plan : [];
    return explain(position, move, score, {
      helps: score > 0 && !stuck,
      closing,
      plan: own,
      loses,
    });
  });
  return hints.sort((first, second) => second.score - first.score);
}
