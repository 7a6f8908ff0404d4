/** Deflate with a bound on memory and time. fflate's one-call inflater runs to the end, however little is wanted. */
import { Inflate } from 'fflate';

/** Deflate grows about a thousandfold at most, so a slice of this size overshoots by 16 MB at worst. */
const SLICE_BYTES = 2 ** 14;
/** No block is silent for this long. The stream has then ended, and fflate would only hoard what follows. */
const SILENT_BYTES = 2 ** 17;

/** The first `most` bytes of a raw stream, or fewer if it ends before that. Throws if it is damaged. */
export function inflateUpTo(stream: Uint8Array, most: number): Uint8Array {
  const out = new Uint8Array(most);
  let filled = 0;
  let silent = 0;
  const inflater = new Inflate((piece) => {
    const wanted = piece.subarray(0, most - filled);
    out.set(wanted, filled);
    filled += wanted.length;
    silent = piece.length ? 0 : silent + SLICE_BYTES;
  });
  for (let at = 0; at < stream.length && filled < most && silent < SILENT_BYTES; at += SLICE_BYTES)
    inflater.push(stream.subarray(at, at + SLICE_BYTES));
  return out.subarray(0, filled);
}
