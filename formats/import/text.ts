/**
 * Text as editors really save it. A byte order mark names the encoding; without one, zero bytes give
 * UTF-16 away, and bytes that are not UTF-8 are taken as Windows' western code page. No library makes just these
 * choices: those that follow the web's standard look only for a mark, and those that guess take short files for
 * other code pages.
 */

/** How far to look for the zero bytes of unmarked UTF-16. */
const SNIFFED_BYTES = 64;

function utf16Order(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const pairs = Math.min(bytes.length, SNIFFED_BYTES) >> 1;
  let little = 0;
  let big = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const first = bytes[pair * 2];
    const second = bytes[pair * 2 + 1];
    if (first !== 0 && second === 0) little++;
    if (first === 0 && second !== 0) big++;
  }
  if (little * 2 > pairs) return 'utf-16le';
  return big * 2 > pairs ? 'utf-16be' : undefined;
}

/** The text of a file with its own line ends, for writing it back. */
export function decodeAsSaved(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const marked = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    if (marked) return new TextDecoder().decode(bytes);
    // Unless it streams, Node 20 decodes this as Latin-1, which has no curly quotes, dashes or euro sign.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

/** The text of a file, with no byte order mark and with `\n` at the end of each line. */
export function decodeText(bytes: Uint8Array): string {
  return decodeAsSaved(bytes).replace(/\r+\n?/g, (ends) =>
    ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length),
  );
}
