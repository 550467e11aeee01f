// Answers a list of [name, ...arguments] calls from standard input, with the kit given.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { nearestGame } from "../spiderbank/web/kit/hints/nearest.js";
import * as scenes from "./engine_scenes.js";

const kit = await import(pathToFileURL(process.argv[2]));
let engine;
const adviser = async (url) => (url ? new kit.Client(url) : (engine ??= await kit.loadEngine()));

/** How many lines there are of this length. */
function countMoves(position, depth) {
  const moves = kit.legalMoves(position);
  if (depth === 1) return moves.length;
  return moves.reduce((total, move) => total + countMoves(kit.play(position, move), depth - 1), 0);
}

const functions = {
  ...kit,
  ...scenes,
  exports: () => Object.keys(kit),
  nearest: (data) => nearestGame(kit.rulesOf(data)),
  countMoves,
  wins: (game, suits, seed, solution) =>
    kit.isWon(kit.replay(kit.deal(game, suits, seed), solution)),
  pickAt: (bank, tier, chance) => kit.pickDeal(bank, { tier, random: () => chance }),
  dailyAt: (bank, calendar, time) => kit.dailyDeal(bank, calendar, new Date(time)),
  client: (url, method, ...rest) => new kit.Client(url)[method](...rest),
  engine: async (method, ...rest) => (await adviser())[method](...rest),
  afterPlaying: (name, position, moves, ...rest) => kit[name](kit.replay(position, moves), ...rest),
  abortedClient: (url, position) => {
    const stopper = new AbortController();
    const reply = new kit.Client(url).solve(position, { signal: stopper.signal });
    stopper.abort();
    return reply;
  },

  /** After the first hint the budget is one node, so only a line passed back can win. */
  async follow(position, url) {
    const client = await adviser(url);
    let reply = await client.hint(position, { mode: "solve" });
    while (reply.verdict === "won" && reply.status === "playing") {
      position = kit.play(position, reply.hints[0].move);
      reply = await client.hint(position, { mode: "solve", budget: 1 });
    }
    return reply.status;
  },
};

const results = [];
for (const [name, ...values] of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    results.push(await functions[name](...values));
  } catch (error) {
    results.push({ thrown: error.message, name: error.name, status: error.status });
  }
}
console.log(JSON.stringify(results));
