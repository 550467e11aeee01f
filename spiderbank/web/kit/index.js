/** The Spiderbank browser kit. Only what this file exports is public. */

export { loadEngine } from "./engine/engine.js";
export * from "./portable.js";
