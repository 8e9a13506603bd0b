/** Creates a buffer that retains the last `maxBytes` bytes of a stream. */
export function createTailBuffer(maxBytes: number) {
  let buffer = Buffer.alloc(0);
  let isTruncated = false;
  return {
    push(chunk: Buffer): void {
      isTruncated ||= buffer.length + chunk.length > maxBytes;
      buffer = Buffer.concat([buffer, chunk.subarray(-maxBytes)]).subarray(-maxBytes);
    },
    // After truncation, drop the first word: it may be a partial secret, which the masker cannot match.
    getText: () => (isTruncated ? buffer.toString().replace(/^\S*/, '…') : buffer.toString()),
  };
}
