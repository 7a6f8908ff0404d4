/** The bytes of `writePack`, with each file compressed on any thread, and only when it has changed. */
import { concatenate } from '../pack/concatenate.ts';
import type { Pack } from '../pack/types.ts';
import { checkedFiles, zipFiles } from '../pack/write.ts';
import type { Work } from './work.ts';

/** The size of a zip's end record, and offsets in it and in a directory entry (APPNOTE.TXT 4.3.12 and 4.3.16). */
const END = { bytes: 22, entriesHere: 8, entries: 10, directorySize: 12, directoryStart: 16 };
const ENTRY_START = 42;

/** A file smaller than this is zipped sooner than it is looked up. */
const SMALL_BYTES = 4096;

const viewOf = ({ buffer, byteOffset, length }: Uint8Array) => new DataView(buffer, byteOffset, length);

export const zipOneFile = (file: [path: string, bytes: Uint8Array]): Uint8Array => zipFiles(new Map([file]));

/** Zips of one file each, as one zip. fflate cannot add a file that is already compressed, except as a stream. */
function joinZips(zips: Uint8Array[]): Uint8Array {
  const bodies: Uint8Array[] = [];
  const directory: Uint8Array[] = [];
  let start = 0;
  for (const zip of zips) {
    const bodyBytes = viewOf(zip).getUint32(zip.length - END.bytes + END.directoryStart, true);
    const entry = zip.slice(bodyBytes, -END.bytes);
    viewOf(entry).setUint32(ENTRY_START, start, true);
    bodies.push(zip.subarray(0, bodyBytes));
    directory.push(entry);
    start += bodyBytes;
  }
  const entries = concatenate(directory);
  const end = viewOf(zips[0].slice(-END.bytes));
  end.setUint16(END.entriesHere, zips.length, true);
  end.setUint16(END.entries, zips.length, true);
  end.setUint32(END.directorySize, entries.length, true);
  end.setUint32(END.directoryStart, start, true);
  return concatenate([...bodies, entries, new Uint8Array(end.buffer)]);
}

/** A draft goes no further than the maker's own machine, so it is not compressed. */
export async function zipPack(work: Work, pack: Pack, draft = false): Promise<Uint8Array> {
  const files = checkedFiles(pack);
  if (draft) return zipFiles(files, false);
  const zips = [...files].map((file) =>
    file[1].length < SMALL_BYTES
      ? zipOneFile(file)
      : work.cached('zip', file, () => work.queue(zipOneFile, file)),
  );
  return joinZips(await Promise.all(zips));
}
