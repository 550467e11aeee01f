/**
 * Sentences for a player, from the one table or a studio's translation of it.
 * @import {Wording} from "./types.js"
 */

import { SENTENCES, WORDS } from "./engine/built/sentences.js";
import { InputError, isObject, quote } from "./errors.js";

/**
 * A function that gives the sentence of a key, filled in from some fields. What `wording` lacks is English.
 * @param {Wording} [wording]
 * @returns {(key: string, fields: Record<string, unknown>) => string}
 */
export function speaker(wording = {}) {
  if (!isObject(wording) || Object.keys(wording).some((key) => !/^(sentences|words)$/.test(key))) {
    throw new InputError('wording must be an object with "sentences" and "words"');
  }
  for (const [key, sentence] of Object.entries(wording.sentences ?? {})) {
    if (!Object.hasOwn(SENTENCES, key)) throw new InputError(`there is no sentence ${quote(key)}`);
    if (typeof sentence !== "string") throw new InputError(`the sentence ${key} must be text`);
  }
  const { sentences, words } = wording;
  return (key, fields) =>
    (sentences?.[key] ?? SENTENCES[key]).replace(/\{(\w+)(?::(\w+))?\}/g, (slot, name, kind) => {
      const [value] = [fields[name]].flat();
      const word = kind ? (words?.[kind]?.[`${value}`] ?? WORDS[kind]?.[`${value}`]) : value;
      if (word !== null && word !== undefined) return `${word}`;
      throw new InputError(`the sentence ${key} has nothing to put for ${slot}`);
    });
}
