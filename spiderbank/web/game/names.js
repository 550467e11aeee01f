/** What games are called. @import {Variant} from "./records.js" */

import { plural } from "./dom.js";

/** @param {Variant} variant */
export const variantName = ({ game, suits }) =>
  `${game === "spider" ? "Spider" : "Spiderette"}, ${plural(suits, "suit")}`;
