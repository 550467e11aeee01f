/**
 * The compiled engine, called through its interface: load, begin, step and read.
 * Its memory holds a request, a reply, one game's weights, and then an engine of the size needed.
 * @import {Position} from "../types.js"
 * @typedef {(name: string) => Promise<Uint8Array<ArrayBuffer>>} Read
 * @typedef {{kind: string, position: Position} & Record<string, unknown>} Request
 * @typedef {(progress: number) => Promise<void>} Pause It stops a search by throwing.
 */

import { EngineError } from "../errors.js";
import { rulesOf } from "../record.js";
import { CHOICES, ERRORS, MODULE, PAUSED, STRUCTS, WEIGHTS } from "./built/layout.js";
import { unpack, wrongFile } from "./packing.js";
import { readField, writeStruct } from "./structs.js";

const PAGE_BYTES = 65_536;
const NODES_PER_STEP = 5_000;
const { Reply, Request } = STRUCTS;

/** @param {number} address */
const aligned = (address) => Math.ceil(address / 64) * 64;

export class Kernel {
  #exports;
  #memory;
  #read;
  #mostBytes;
  #at;
  /** @type {Map<string, Uint8Array>} */
  #weights = new Map();

  /** @param {Read} read @param {number} mostBytes */
  static async load(read, mostBytes) {
    const bytes = await read(MODULE.name);
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") throw wrongFile(MODULE.name);
    const { instance } = await WebAssembly.instantiate(bytes).catch((error) => {
      if (error instanceof RangeError) throw noMemory(error);
      throw new EngineError(`WebAssembly was refused: ${error}`, "unsupported");
    });
    const exports = /** @type {Record<string, any>} */ (instance.exports);
    if (exports.stamp?.() !== MODULE.stamp) throw wrongFile(MODULE.name);
    return new Kernel(exports, read, mostBytes);
  }

  /** @param {Record<string, any>} exports @param {Read} read @param {number} mostBytes */
  constructor(exports, read, mostBytes) {
    this.#exports = exports;
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#read = read;
    this.#mostBytes = Math.floor(mostBytes / PAGE_BYTES) * PAGE_BYTES;
    const request = aligned(exports.__heap_base.value);
    const reply = aligned(request + Request.size);
    const weights = aligned(reply + Reply.size);
    this.#at = { request, reply, weights, engine: aligned(weights + WEIGHTS.size) };
    this.#reserve(this.#at.engine);
  }

  /**
   * Answers a checked request, and gives a function that reads a field of the reply.
   * @param {Request} request
   * @param {Pause} pause
   * @param {Uint8Array} [weights] In place of the game's own.
   * @returns {Promise<(field: string) => any>}
   */
  async answer(request, pause, weights) {
    const at = this.#at;
    this.#call("default_request", at.request, Request.size, CHOICES.Kind.indexOf(request.kind));
    writeStruct(new DataView(this.#memory.buffer), at.request, "Request", stored(request));
    weights ??= await this.#weightsNeeded();
    const needed = this.#call("memory_needed", at.request);
    const size = Math.min(needed, this.#mostBytes - at.engine);
    this.#reserve(at.engine + size);
    new Uint8Array(this.#memory.buffer).set(weights, at.weights);
    this.#call("create", at.engine, BigInt(size));
    this.#call("load_weights", at.engine, at.weights, BigInt(weights.length));
    this.#call("begin", at.engine, at.request);
    while (this.#call("step", at.engine, NODES_PER_STEP) === PAUSED) {
      await pause(this.#call("progress", at.engine) / 1000);
    }
    this.#call("read", at.engine, at.reply, Reply.size);
    return (field) => readField(new DataView(this.#memory.buffer), at.reply, Reply.fields[field]);
  }

  /** @param {string} name @param {(number | bigint)[]} values */
  #call(name, ...values) {
    const result = Number(this.#exports[`spiderbank_${name}`](...values));
    if (result >= 0) return result;
    const [fault, message] = ERRORS[result];
    throw new EngineError(message, fault === "too_little_memory" ? "memory" : "failed");
  }

  /** A game's weights are fetched when first needed. */
  async #weightsNeeded() {
    const game = this.#call("nearest_weights", this.#at.request + Request.fields.rules.at);
    const name = `${CHOICES.Weights[game]}.bin`;
    const weights =
      this.#weights.get(name) ?? (await unpack(name, await this.#read(name), WEIGHTS.crcs[game]));
    this.#weights.set(name, weights);
    return weights;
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
}

/** The struct keeps the rules apart from the cards. @param {Request} request */
function stored({ position, ...request }) {
  const { pack, chances, ...rules } = rulesOf(position);
  const columns = position.columns.map(({ down, up }) => ({
    face_down: down.length,
    cards: [...down, ...up],
  }));
  return {
    ...request,
    rules: { ...rules, pack: [...pack], chances: chances?.map((chance) => chance / 1000) },
    position: { columns, stock: position.stock },
  };
}

/** @param {unknown} cause */
const noMemory = (cause) => new EngineError(`the engine was refused memory: ${cause}`, "memory");
