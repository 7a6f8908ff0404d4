/** Textures that a game paints itself, from a canvas, an image, a video or a camera. */
import { InputError } from '../../formats/pack/error.ts';
import { LIMITS } from '../../formats/pack/limits.ts';
import { needName } from '../../formats/pack/nearest.ts';
import type { GameTexture } from '../api/drawing.ts';
import type { Camera, Game } from '../api/game.ts';
import type { LiveTexture } from '../renderer/frame.ts';
import { paintTextures } from '../renderer/live-textures.ts';
import { internalsOf } from '../scene/internals.ts';

const CAMERA_SIZE = [128, 96];

/** A video or an image that has not loaded has no size yet. */
function sizeOf(source: TexImageSource): number[] {
  if ('videoWidth' in source) return source.readyState < 2 ? [0, 0] : [source.videoWidth, source.videoHeight];
  if ('naturalWidth' in source) return [source.naturalWidth, source.naturalHeight];
  return 'displayWidth' in source
    ? [source.displayWidth, source.displayHeight]
    : [source.width, source.height];
}

const removers = new WeakMap<LiveTexture, () => void>();

/**
 * Makes a texture that materials, sprites and the sky can name, in place of the pack's of that name if there is
 * one. It outlives a load. A camera must be one from `game.addCamera`, and then draws only into the texture.
 * `size` is in texels, at most 256 a side; by default the source's own, or 128×96 for a camera.
 */
export function setTexture(
  game: Game,
  name: string,
  source: TexImageSource | Camera,
  size?: readonly [width: number, height: number],
): GameTexture {
  const { frame, steps, cameraTextures } = internalsOf(game);
  const refuse = (problem: string) => new InputError('setTexture', `"${name}" ${problem}`);
  if (Object(source) !== source) throw refuse('needs a canvas, an image, a video or a camera.');
  const camera = 'pose' in source ? source : undefined;
  const picture = 'pose' in source ? undefined : source;
  if (camera && (game.cameras.indexOf(camera) < 1 || cameraTextures.has(camera)))
    throw refuse('needs a camera of its own, from game.addCamera().');
  const sides =
    size ?? (picture ? sizeOf(picture) : CAMERA_SIZE).map((side) => Math.min(side, LIMITS.textureSide));
  if (!sides.every((side) => Number.isInteger(side) && side >= 1 && side <= LIMITS.textureSide))
    throw refuse(
      `is ${sides.join('×')}. Wait for its source to load, or give a size from 1 to ${LIMITS.textureSide}.`,
    );

  const texture: LiveTexture = { name, size: [...sides], source: null, revision: 0 };
  function update(): void {
    if (!picture) return;
    texture.source = sizeOf(picture)[0] ? picture : null;
    texture.revision++;
  }
  let shownTime = -1;
  const stopWatching = game.on('drawn', () => {
    const time = picture && 'currentTime' in picture ? picture.currentTime : shownTime;
    if (time !== shownTime || !texture.source) update();
    shownTime = time;
  });
  function remove(): void {
    stopWatching();
    if (!frame.textures.includes(texture)) return;
    frame.textures = frame.textures.filter((other) => other !== texture);
    if (camera) {
      cameraTextures.delete(camera);
      camera.active = false;
    }
  }

  for (const other of frame.textures) if (other.name === name) removers.get(other)?.();
  removers.set(texture, remove);
  frame.textures = [...frame.textures, texture];
  if (camera) cameraTextures.set(camera, texture);
  steps.paintTextures = paintTextures;
  update();
  return { update, remove };
}

/** The size in texels of a texture of the pack or from `setTexture`. For any other name it throws, with the nearest. */
export function textureSize(game: Game, name: string): [width: number, height: number] {
  const own = internalsOf(game).frame.textures.find((texture) => texture.name === name);
  if (own) return [own.size[0], own.size[1]];
  const { width, height } = needName('texture', name, game.pack.textures);
  return [width, height];
}
