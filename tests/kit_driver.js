// Answers a list of [name, ...arguments] calls from standard input, for test_kit.py.

import { readFileSync } from "node:fs";
import * as kit from "../spiderbank/web/kit/index.js";
import { WEIGHTS } from "../spiderbank/web/kit/weights.js";

const functions = {
  ...kit,
  exports: () => Object.keys(kit),
  weights: () => WEIGHTS,
  wins: (game, suits, seed, solution) =>
    kit.isWon(kit.replay(kit.deal(game, suits, seed), solution)),
  pickAt: (bank, tier, chance) => kit.pickDeal(bank, { tier, random: () => chance }),
  dailyAt: (bank, calendar, time) => kit.dailyDeal(bank, calendar, new Date(time)),
  client: (url, method, ...rest) => new kit.Client(url)[method](...rest),

  /** After the first hint the budget is one node, so only a line passed back can win. */
  async followClient(url, position) {
    const client = new kit.Client(url);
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
    results.push({ thrown: error.message, status: error.status });
  }
}
console.log(JSON.stringify(results));
