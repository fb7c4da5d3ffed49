/**
 * A document id that is always the same for one text, so that making the document twice is refused.
 * This is FNV-1a, as `crypto.subtle` is missing on plain-http pages.
 * @param {string} text
 */
export function stableId(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** @param {string} id */
export function isDocumentId(id) {
  return /^[A-Za-z0-9]{16}$/.test(id);
}
