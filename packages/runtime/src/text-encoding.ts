/** Returns the `TextDecoder` label for a file's byte order mark. PowerShell writes UTF-16 with one. */
export function detectTextEncoding(firstBytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (firstBytes[0] === 0xff && firstBytes[1] === 0xfe) return 'utf-16le';
  return firstBytes[0] === 0xfe && firstBytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}
