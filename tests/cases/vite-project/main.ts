import { Client, dailyDeal, findDeal, legalMoves, loadEngine } from "spiderbank";
import type { Bank, Engine, HintReply, Position } from "spiderbank";
import cards from "./spiderette-1suit.cards.json";
import calendar from "./spiderette-1suit.daily.json";
import seeds from "./spiderette-1suit.seeds.json";

const banks: Bank[] = [seeds, cards];
const position: Position = dailyDeal(seeds, calendar, "2027-01-01").position;

const ask = (adviser: Engine | Client): Promise<HintReply> =>
  adviser.hint(position, { mode: "solve" });

export function mistakes(engine: Engine, reply: HintReply) {
  // @ts-expect-error there is no such mode
  engine.hint(position, { mode: "cheat" });
  // @ts-expect-error there is no such reason
  return reply.hints[0].reason === "luck";
}

loadEngine().then(async (engine) => {
  document.querySelector("output")!.textContent = JSON.stringify({
    keys: banks.map((bank) => findDeal(bank, 2)?.key),
    moves: legalMoves(cards.deals[0].position),
    fair: await engine.hint(position),
    solve: await ask(engine),
  });
});
