/**
 * Frees a large buffer at once. An idle worker may never collect its garbage.
 * @param {ArrayBuffer} bytes
 */
export function release(bytes) {
  bytes.transfer?.(0);
}
