// The ids of saves. They are fit for an address.

/** An id made from what a thing is: the 64-bit FNV-1a hash of its JSON. @param {unknown} what */
export function idOf(what) {
  // Two halves of 32 bits, since BigInt is slow on a board of a megabyte.
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (const byte of new TextEncoder().encode(JSON.stringify(what))) {
    low = (low ^ byte) >>> 0;
    const product = low * 0x1b3;
    high = (high * 0x1b3 + (low << 8) + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return ((BigInt(high) << 32n) | BigInt(low)).toString(36);
}

/** An id for what has no fixed content, such as a draft. Later ones sort later. */
export function newId() {
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return `${Date.now().toString(36)}-${random.toString(16).padStart(8, "0")}`;
}

/** A copy's id is its original's, then `~` and more. @param {string} id */
export const originalOf = (id) => id.split("~")[0];
