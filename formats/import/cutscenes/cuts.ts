/**
 * An exporter samples a camera at every frame, so a jump between two frames comes out as a very fast move. A screen
 * that draws more frames would show it sweep through the walls. These functions make it a cut again.
 */
import type { Track } from '../../pack/tracks.ts';

/** Seconds: keys this close are neighboring frames. */
const FRAME = 0.1;
/** The least change that is a jump: metres or degrees of lens, or about 23° of a quaternion's turn. */
const JUMP = { translation: 0.5, rotation: 0.2, scale: Infinity };
/** A jump is this many times the change in the frame before it, and in the frame after. */
const SUDDENNESS = 5;

function changeAt({ path, times, values }: Track, key: number): number {
  if (key < 1 || key >= times.length) return 0;
  const width = values.length / times.length;
  const gap = (sign: number) =>
    Math.hypot(
      ...values
        .slice(key * width, (key + 1) * width)
        .map((value, k) => value - sign * values[(key - 1) * width + k]),
    );
  return path === 'rotation' ? Math.min(gap(1), gap(-1)) : gap(1);
}

const followsAFrame = ({ interpolation, times }: Track, key: number): boolean =>
  interpolation === 'LINEAR' && times[key] - times[key - 1] <= FRAME;

/** `tracks` are those of a camera, its parents and its lens. Where one jumps, all hold still until the jump. */
export function withCuts(tracks: Track[]): Track[] {
  const cuts = new Set(
    tracks.flatMap((track) =>
      track.times.filter((_, key) => {
        const around = Math.max(changeAt(track, key - 1), changeAt(track, key + 1));
        return (
          followsAFrame(track, key) && changeAt(track, key) > Math.max(JUMP[track.path], around * SUDDENNESS)
        );
      }),
    ),
  );
  return tracks.map((track) => {
    const width = track.values.length / track.times.length;
    const keys = track.times.flatMap((time, key) =>
      cuts.has(time) && followsAFrame(track, key)
        ? [
            [time, key - 1],
            [time, key],
          ]
        : [[time, key]],
    );
    return {
      ...track,
      times: keys.map(([time]) => time),
      values: keys.flatMap(([, key]) => track.values.slice(key * width, (key + 1) * width)),
    };
  });
}
