/** The errors that callers can catch, and the checks that many inputs share. */

const QUOTE_LIMIT = 40;

/** An argument, position or move cannot be used. The message names the cause. */
export class InputError extends RangeError {
  name = "InputError";
}

/** The engine cannot answer, through no fault of the request. */
export class EngineError extends Error {
  name = "EngineError";

  /**
   * @param {string} message
   * @param {"unsupported" | "memory" | "download" | "closed" | "failed"} code
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/**
 * Says where in the input any fault lies.
 * @template T
 * @param {string} place
 * @param {() => T} read
 */
export function naming(place, read) {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A caller's value on one short line. @param {unknown} value */
export function quote(value) {
  if (typeof value === "object" && value) return Array.isArray(value) ? "a list" : "an object";
  const text = typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > QUOTE_LIMIT ? `${text.slice(0, QUOTE_LIMIT)}...` : text;
}

/** @param {string} name @param {unknown} value @param {number} low @param {number} high */
export function checkInteger(name, value, low, high) {
  if (typeof value === "number" && Number.isInteger(value) && low <= value && value <= high) {
    return value;
  }
  throw new InputError(
    `${name} must be a whole number from ${low} to ${high}, not ${quote(value)}`,
  );
}

/**
 * @template {string} T
 * @param {string} name
 * @param {unknown} value
 * @param {readonly T[]} choices
 */
export function checkChoice(name, value, choices) {
  const choice = typeof value === "string" && choices.find((c) => c === value.trim().toLowerCase());
  if (choice) return choice;
  throw new InputError(`${name} must be ${choices.join(" or ")}, not ${quote(value)}`);
}

/** @param {string} name @param {unknown} value */
export function checkFlag(name, value) {
  if (typeof value === "boolean") return value;
  throw new InputError(`${name} must be true or false, not ${quote(value)}`);
}
