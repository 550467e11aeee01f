/** The games' data, as it is packed for download. */

import { EngineError } from "../errors.js";

/** Such as a page that a host sends in its place, or a cached copy of an older kit. @param {string} name */
export const wrongFile = (name) =>
  new EngineError(
    `what was loaded as ${name} is not the file that belongs to this kit`,
    "download",
  );

/**
 * A data file is gzipped already, since many hosts compress only text.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} packed
 * @param {number} crc
 */
export async function unpack(name, packed, crc) {
  try {
    const trailer = new DataView(packed.buffer, packed.byteOffset + packed.length - 8);
    if (trailer.getUint32(0, true) !== crc) throw wrongFile(name);
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    // Not through a Response, for which Node would load its whole HTTP client.
    const reader = stream.getReader();
    const chunks = [];
    for (let read; !(read = await reader.read()).done;) chunks.push(read.value);
    return fromPlanes(new Uint8Array(await new Blob(chunks).arrayBuffer()));
  } catch {
    throw wrongFile(name);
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
