/** A pack's trip through `unpack` and `pack`, and whether it is drawn the same afterwards. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pack } from '../../formats/cli/pack.ts';
import { unpack } from '../../formats/cli/unpack.ts';

/** Runs the two commands in an empty folder. */
export async function repack(bytes: Uint8Array, folder: string) {
  const [before, files, after] = ['before.roompack', 'files', 'after.roompack'].map((name) =>
    join(folder, name),
  );
  writeFileSync(before, bytes);
  await unpack(before, { output: files });
  await pack(files, { output: after });
  return readFileSync(after);
}

/** Runs in a page that has a game. For each pose: how many pixels differ between two packs, and how many colours show. */
export async function comparePacks([urls, poses]) {
  const frames = [];
  for (const url of urls) {
    await game.load([url]);
    frames.push(
      poses.map((pose) => {
        game.player.pose = pose;
        game.draw();
        return new Uint32Array(game.readPixels().data.buffer);
      }),
    );
  }
  return frames[0].map((before, pose) => ({
    differing: before.filter((pixel, at) => pixel !== frames[1][pose][at]).length,
    colours: new Set(before).size,
  }));
}
