/**
 * JSON into the engine's structs and out of them, as its declaration lays them out.
 * @import {Field} from "./built/layout.js"
 */

import { SUITS, RANKS, UNKNOWN, formatMove, parseMove, rankOf } from "../notation.js";
import { CHOICES, STRUCTS } from "./built/layout.js";

const NONE = -1;
const UNKNOWN_CODE = 15;

/** From the stored number to JSON, and back. @type {Record<string, [(code: number, names: string[]) => unknown, (value: any, names: string[]) => number]>} */
const CODES = {
  number: [Number, Number],
  flag: [Boolean, Number],
  chance: [(code) => code / 1000, (chance) => Math.round(1000 * chance)],
  choice: [(code, names) => names[code], (name, names) => names.indexOf(name)],
  several: [
    (code, names) => names.filter((_, bit) => (code >> bit) & 1),
    (some, names) => names.reduce((code, name, bit) => code | (some.includes(name) << bit), 0),
  ],
  card: [
    (code) => (code === UNKNOWN_CODE ? UNKNOWN : RANKS[(code & 15) - 1] + SUITS[code >> 4]),
    (card) => (card === UNKNOWN ? UNKNOWN_CODE : (SUITS.indexOf(card[1]) << 4) | rankOf(card)),
  ],
  move: [
    (code) => formatMove({ from: code & 15, to: (code >> 4) & 15, count: code >> 8 }),
    (move) => {
      const { from, to, count } = parseMove(move);
      return from | (to << 4) | (count << 8);
    },
  ],
};

/**
 * Sets the fields that `values` has. They must have been checked.
 * @param {DataView} memory
 * @param {number} address
 * @param {string} struct
 * @param {Record<string, any>} values
 */
export function writeStruct(memory, address, struct, values) {
  for (const [key, field] of Object.entries(STRUCTS[struct].fields)) {
    if (values[key] === undefined || values[key] === null) continue;
    const items = field.countAt === undefined ? [values[key]] : values[key];
    if (field.countAt !== undefined) memory.setInt32(address + field.countAt, items.length, true);
    for (const [index, item] of items.entries()) {
      const at = address + field.at + index * field.size;
      if (field.kind === "struct") writeStruct(memory, at, field.of, item);
      else store(memory, at, field.size, CODES[field.kind][1](item, CHOICES[field.of]));
    }
  }
}

/**
 * A sentence comes out as its key.
 * @param {DataView} memory
 * @param {number} address Of the struct.
 * @param {Field} field
 * @returns {any}
 */
export function readField(memory, address, field) {
  const { at, size, countAt, hasAt } = field;
  if (hasAt !== undefined && !memory.getInt32(address + hasAt, true)) return null;
  if (countAt === undefined) return readItem(memory, address + at, field);
  const length = memory.getInt32(address + countAt, true);
  if (length === NONE) return null;
  const items = Array.from({ length }, (_, n) => readItem(memory, address + at + n * size, field));
  return field.isText ? items.join(" ") : items;
}

/** @param {DataView} memory @param {number} address @param {Field} field */
function readItem(memory, address, { kind, of, size, optional }) {
  if (kind === "struct") {
    const { fields, omitsNone } = STRUCTS[of];
    const all = Object.entries(fields).map(([key, own]) => [key, readField(memory, address, own)]);
    return Object.fromEntries(omitsNone ? all.filter(([, value]) => value !== null) : all);
  }
  const code = load(memory, address, size);
  return optional && code === NONE ? null : CODES[kind][0](code, CHOICES[of]);
}

/** @param {DataView} memory @param {number} at @param {number} size */
function load(memory, at, size) {
  if (size === 1) return memory.getUint8(at);
  if (size === 2) return memory.getUint16(at, true);
  return size === 4 ? memory.getInt32(at, true) : Number(memory.getBigInt64(at, true));
}

/** @param {DataView} memory @param {number} at @param {number} size @param {number} code */
function store(memory, at, size, code) {
  if (size === 1) memory.setUint8(at, code);
  else if (size === 2) memory.setUint16(at, code, true);
  else if (size === 4) memory.setInt32(at, code, true);
  else memory.setBigInt64(at, BigInt(code), true);
}
