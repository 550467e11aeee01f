/** The built files, from a web server or, in Node, from the disk. */

import { EngineError } from "../errors.js";

/** @param {URL} url @returns {Promise<Uint8Array<ArrayBuffer>>} */
export async function download(url) {
  try {
    if (url.protocol === "file:" && "process" in globalThis) {
      const files = "node:fs/promises"; // a variable, so that bundlers leave it alone
      return await (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new EngineError(`${url} did not load: ${error}`, "download");
  }
}

/** Such as a page that a host sends in its place, or a cached copy of an older kit. @param {URL} url */
export const wrongFile = (url) =>
  new EngineError(`${url} is not the file that belongs to this kit`, "download");

/** A data file is gzipped already, since many hosts compress only text. @param {{url: URL, crc: number}} file */
export async function downloadData({ url, crc }) {
  const packed = await download(url);
  try {
    const trailer = new DataView(packed.buffer, packed.byteOffset + packed.length - 8);
    if (trailer.getUint32(0, true) !== crc) throw wrongFile(url);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    // Not through a Response, for which Node would load its whole HTTP client.
    const reader = stream.getReader();
    const chunks = [];
    for (let read; !(read = await reader.read()).done;) chunks.push(read.value);
    return fromPlanes(new Uint8Array(await new Blob(chunks).arrayBuffer()));
  } catch {
    throw wrongFile(url);
  }
}

/** The file has the low byte of each int16 and then the high, with the sign in the lowest bit. @param {Uint8Array} planes */
function fromPlanes(planes) {
  const numbers = new Int16Array(planes.length / 2);
  for (let index = 0; index < numbers.length; index++) {
    const folded = planes[index] | (planes[numbers.length + index] << 8);
    numbers[index] = (folded >> 1) ^ -(folded & 1);
  }
  return new Uint8Array(numbers.buffer);
}
