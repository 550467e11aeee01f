// Written by scripts/build_engine.py.

/** @type {Record<string, string>} */
export const SENTENCES = {
  "clears_run": "Clears a run of {run_suit:suit}",
  "turns_card": "Turns over {turned:card}",
  "turns_hidden_card": "Turns over a hidden card",
  "empties_column": "Empties column {from}",
  "builds_suit": "Builds a run of {run_length:number} {run_suit:suit}",
  "uncovers_card": "Uncovers {uncovered:card}",
  "fills_to_deal": "Fills column {to}, so that you can deal",
  "deal": "Deals {dealt:new_cards}",
  "prepares_goal": "Prepares to {goal:goal}, in {goal_moves} moves",
  "moves_onto": "Moves {cards:card} onto {onto:card}",
  "moves_to_column": "Moves {cards:card} to column {to}",
  "leads_nowhere": "Leads nowhere for now",
  "too_few_cards": "Leaves too few cards to deal again",
  "loses_game": "The game is lost after this",
  "can_be_won": "This game can still be won.",
  "cannot_be_won": "This game can no longer be won.",
  "cannot_be_won_undo_one": "This game can no longer be won. Undo 1 move to get back to a game that can be won.",
  "cannot_be_won_undo_more": "This game can no longer be won. Undo {undo} moves to get back to a game that can be won.",
  "ran_out": "The search ran out before it found a win or ruled one out.",
  "ran_out_undo_one": "The search ran out before it found a win or ruled one out. Undo 1 move to get back to a game that can be won.",
  "ran_out_undo_more": "The search ran out before it found a win or ruled one out. Undo {undo} moves to get back to a game that can be won.",
};

/** @type {Record<string, Record<string, string>>} */
export const WORDS = {
  "suit": {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"},
  "number": {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight", "9": "nine", "10": "ten", "11": "eleven", "12": "twelve", "13": "thirteen"},
  "new_cards": {"1": "one new card", "2": "two new cards", "3": "three new cards", "4": "four new cards", "5": "five new cards", "6": "six new cards", "7": "seven new cards", "8": "eight new cards", "9": "nine new cards", "10": "ten new cards"},
  "goal": {"clears_run": "clear a run", "turns_card": "turn over a hidden card", "empties_column": "empty a column", "builds_suit": "build a longer run of one suit"},
  "card": {"AS": "the ace of spades", "2S": "the two of spades", "3S": "the three of spades", "4S": "the four of spades", "5S": "the five of spades", "6S": "the six of spades", "7S": "the seven of spades", "8S": "the eight of spades", "9S": "the nine of spades", "TS": "the ten of spades", "JS": "the jack of spades", "QS": "the queen of spades", "KS": "the king of spades", "AH": "the ace of hearts", "2H": "the two of hearts", "3H": "the three of hearts", "4H": "the four of hearts", "5H": "the five of hearts", "6H": "the six of hearts", "7H": "the seven of hearts", "8H": "the eight of hearts", "9H": "the nine of hearts", "TH": "the ten of hearts", "JH": "the jack of hearts", "QH": "the queen of hearts", "KH": "the king of hearts", "AD": "the ace of diamonds", "2D": "the two of diamonds", "3D": "the three of diamonds", "4D": "the four of diamonds", "5D": "the five of diamonds", "6D": "the six of diamonds", "7D": "the seven of diamonds", "8D": "the eight of diamonds", "9D": "the nine of diamonds", "TD": "the ten of diamonds", "JD": "the jack of diamonds", "QD": "the queen of diamonds", "KD": "the king of diamonds", "AC": "the ace of clubs", "2C": "the two of clubs", "3C": "the three of clubs", "4C": "the four of clubs", "5C": "the five of clubs", "6C": "the six of clubs", "7C": "the seven of clubs", "8C": "the eight of clubs", "9C": "the nine of clubs", "TC": "the ten of clubs", "JC": "the jack of clubs", "QC": "the queen of clubs", "KC": "the king of clubs"},
};

/** @type {Record<string, import("./replies.js").Reason>} */
export const REASONS = {
  "clears_run": "clears_run",
  "turns_card": "turns_card",
  "empties_column": "empties_column",
  "builds_suit": "builds_suit",
  "uncovers_card": "uncovers_card",
  "fills_to_deal": "fills_to_deal",
  "deal": "deal",
  "prepares_goal": "prepares",
  "moves_onto": "prepares",
  "moves_to_column": "prepares",
  "leads_nowhere": "no_progress",
  "too_few_cards": "no_progress",
  "loses_game": "no_progress",
};
