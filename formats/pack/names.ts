/** Names of textures, models and sounds. Each is also a path, which must be safe on any disk. */

const LONGEST = 160;

/**
 * The legal name nearest to `text`: lower case, with `/` between folders, and without what a file system
 * would refuse or read as another place.
 */
export function packName(text: string): string {
  const parts = text
    .toLowerCase()
    .normalize('NFC')
    .slice(0, LONGEST)
    .split(/[\\/]/)
    .map((part) =>
      part
        .replace(/[\p{Cc}\p{Cs}<>:"|?*]/gu, '_')
        .replace(/^[. ]+|[. ]+$/g, '')
        // Windows keeps these for devices, with any ending.
        .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/, '$1_'),
    );
  return parts.filter(Boolean).join('/') || '_';
}
