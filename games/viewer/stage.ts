/** The page behind `enfilade shot` and `check`: a game with no loop, which draws the frames that it is asked for. */
import {
  createGame,
  type Game,
  mirrors,
  type Options,
  type PartialOptions,
  type Stats,
  warps,
} from 'enfilade';
import type { Pose } from 'enfilade/pack';
import { settle } from '../../engine/debug/index.ts';

let game: Game;
let base: Options;
let inForce = '{}';

/** Each frame's options are changes from those that the stage opened with, not from the last frame's. */
async function drawFrame(pose: Pose | undefined, options: PartialOptions = {}) {
  if (JSON.stringify(options) !== inForce) {
    inForce = '';
    game.setOptions(base);
    game.setOptions(options);
    inForce = JSON.stringify(options);
    await settle(game);
  }
  if (pose) game.player.pose = pose;
  game.draw(1 / 60);
  const image = game.readPixels();
  await settle(game);
  const { strategy, rooms, triangles, props, drawCalls } = game.stats;
  return { image, stats: { strategy, rooms: [...rooms], triangles, props, drawCalls } satisfies Stats };
}

/** A hole is a 2×2 block of pixels that all differ. */
function difference(first: ImageData, second: ImageData) {
  const { width } = first;
  const [a, b] = [first, second].map(
    ({ data }) => new Uint32Array(data.buffer, data.byteOffset, data.length / 4),
  );
  const differs = (at: number) => a[at] !== b[at];
  const holes: number[] = [];
  let differing = 0;
  for (let at = 0; at < a.length; at++) {
    if (!differs(at)) continue;
    differing++;
    const fits = at % width < width - 1 && at + width < a.length;
    if (fits && differs(at + 1) && differs(at + width) && differs(at + width + 1)) holes.push(at);
  }
  const middle = holes[holes.length >> 1];
  return {
    differing,
    holes: holes.length,
    at: holes.length ? [middle % width, Math.floor(middle / width)] : undefined,
  };
}

function toBase64(bytes: Uint8ClampedArray): string {
  const CHUNK = 0x4000;
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK));
  }
  return btoa(text);
}

const stage = {
  async open(options?: PartialOptions) {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    game = await createGame({
      canvas,
      packs: ['level.roompack'],
      options,
      messages: false,
      use: [mirrors(), warps()],
    });
    base = game.options;
    Object.assign(window, { game });
  },

  async draw(pose?: Pose, options?: PartialOptions) {
    const { image, stats } = await drawFrame(pose, options);
    return { stats, width: image.width, height: image.height, base64: toBase64(image.data) };
  },

  async compare(poses: Pose[], optionsA: PartialOptions, optionsB: PartialOptions) {
    const results = [];
    for (const pose of poses) {
      const a = await drawFrame(pose, optionsA);
      const b = await drawFrame(pose, optionsB);
      results.push({ stats: [a.stats, b.stats], ...difference(a.image, b.image) });
    }
    return results;
  },
};

Object.assign(window, { stage });
