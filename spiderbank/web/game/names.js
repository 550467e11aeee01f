/**
 * Games and their rules, in a player's words.
 * @import {StatedGame} from "../kit/types.js"
 * @import {Variant} from "./records.js"
 */

import { rulesOf } from "../kit/index.js";
import { FULL_RUN } from "../kit/notation.js";
import { GAMES, fullStock } from "../kit/record.js";
import { plural } from "./dom.js";

const DEALING = {
  strict: "",
  relaxed: "You may deal with a column empty.",
  short: "You may deal with a column empty if too few cards are left to fill it.",
};

/** A studio's "black-widow" is "Black Widow". @param {string} game */
export const gameTitle = (game) =>
  Object.hasOwn(GAMES, game)
    ? GAMES[game].title
    : game.replaceAll("-", " ").replace(/\b\w/g, (letter) => letter.toUpperCase());

/** @param {Variant} variant */
export const variantName = ({ game, suits }) => `${gameTitle(game)}, ${plural(suits, "suit")}`;

/** Such as "One pack, 7 columns of 3, 5 deals". @param {StatedGame} stated */
export function layoutInWords(stated) {
  const rules = rulesOf(stated);
  const { heights, face_down, pack } = rules;
  const cards = { 4: "One pack", 8: "Two packs" }[pack.length] ?? `${pack.length * FULL_RUN} cards`;
  const depths = [...new Set([Math.min(...heights), Math.max(...heights)])];
  const depth = depths.join(depths[1] === depths[0] + 1 ? " or " : " to ");
  const columns = `${heights.length} columns ${face_down.some(Boolean) ? `of ${depth}` : "face up"}`;
  const deals = Math.ceil(fullStock(rules) / heights.length);
  return `${cards}, ${columns}, ${deals ? plural(deals, "deal") : "no stock"}`;
}

/** Where it departs from the usual rules, if it does. @param {StatedGame} stated */
export function oddRulesInWords(stated) {
  const rules = rulesOf(stated);
  const staying = rules.runs === "stay" ? "A finished run stays until you remove it." : "";
  return `${staying} ${fullStock(rules) ? DEALING[rules.deal] : ""}`.trim();
}
