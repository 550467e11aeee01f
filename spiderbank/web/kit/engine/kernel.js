/**
 * The compiled kernel and its memory. Each record has a fixed place, and memory grows to reach it.
 * @import {Position} from "../types.js"
 * @typedef {Record<string, (...numbers: number[]) => number>} Entries
 * @typedef {(name: string) => Promise<Uint8Array<ArrayBuffer>>} Read
 */

import { EngineError } from "../errors.js";
import { rulesOf } from "../record.js";
import { nearestGame } from "../nearest.js";
import { CONSTANTS, DATA, MODULE, RECORDS } from "./built/layout.js";
import { unpack, wrongFile } from "./packing.js";

const PAGE_BYTES = 65_536;
/** All that fair and peek hints use. It is taken at once, so that it never grows in a game. */
const HINT_BYTES = RECORDS.store.address + CONSTANTS.BRIEF_STORE_BYTES;
const ARRAYS = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
};

export class Kernel {
  #memory;
  #read;
  /** @type {Map<string, Uint8Array>} */
  #data = new Map();

  /** @param {Read} read */
  static async load(read) {
    const bytes = await read(MODULE.name);
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") throw wrongFile(MODULE.name);
    const { instance } = await WebAssembly.instantiate(bytes).catch((error) => {
      if (error instanceof RangeError) throw noMemory(error);
      throw new EngineError(`WebAssembly was refused: ${error}`, "unsupported");
    });
    const kernel = new Kernel(instance.exports, read);
    if (kernel.entries.stamp?.() !== MODULE.stamp) throw wrongFile(MODULE.name);
    return kernel;
  }

  /** @param {WebAssembly.Exports} exports @param {Read} read */
  constructor(exports, read) {
    this.#read = read;
    this.entries = /** @type {Entries} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  }

  /** @param {keyof typeof RECORDS} name */
  space(name) {
    const { address, size, fields } = RECORDS[name];
    this.#reserve(Math.max(address + size, HINT_BYTES));
    return new Space(this.#memory, address, fields);
  }

  /** Grows the memory to at least this many bytes. @param {number} end */
  #reserve(end) {
    const pages = Math.ceil((end - this.#memory.buffer.byteLength) / PAGE_BYTES);
    try {
      if (pages > 0) this.#memory.grow(pages);
    } catch (error) {
      throw noMemory(error);
    }
  }

  /** Some of a game's data, which is fetched when first needed. @param {Position} position @param {string} part */
  async data(position, part) {
    const name = `${nearestGame(rulesOf(position))}.bin`;
    const bytes =
      this.#data.get(name) ?? (await unpack(name, await this.#read(name), DATA[name].crc));
    this.#data.set(name, bytes);
    return bytes.subarray(...DATA[name].parts[part]);
  }
}

/** @param {unknown} cause */
const noMemory = (cause) => new EngineError(`the engine was refused memory: ${cause}`, "memory");

/** One record. A field of a record within it is named like "table.cards". */
export class Space {
  #memory;
  #fields;

  /**
   * @param {WebAssembly.Memory} memory
   * @param {number} address
   * @param {Record<string, [offset: number, type: string, length: number]>} fields
   */
  constructor(memory, address, fields) {
    this.#memory = memory;
    this.address = address;
    this.#fields = fields;
  }

  /** A view of an array, row after row, or of a record's bytes. It lasts until memory grows. @param {string} name */
  array(name) {
    const [offset, type, length] = this.#fields[name];
    const View = ARRAYS[/** @type {keyof typeof ARRAYS} */ (type)];
    return new View(this.#memory.buffer, this.address + offset, length);
  }

  /** @param {string} name */
  get(name) {
    return Number(this.#int64(name)[0]);
  }

  /** @param {Record<string, number | boolean>} values */
  set(values) {
    for (const [name, value] of Object.entries(values)) this.#int64(name)[0] = BigInt(value);
  }

  /** @param {string} name */
  #int64(name) {
    const [offset, type] = this.#fields[name];
    if (type !== "int64") throw new TypeError(`${name} is not an int64`);
    return new BigInt64Array(this.#memory.buffer, this.address + offset, 1);
  }
}
