/** Textures that a game paints itself, from a canvas, an image, a video or a camera. */
import { InputError } from '../../formats/pack/error.ts';
import { LIMITS } from '../../formats/pack/limits.ts';
import { needName } from '../../formats/pack/nearest.ts';
import { textureToRgba } from '../../formats/pack/rgba.ts';
import type { Texture } from '../../formats/pack/types.ts';
import type { GameTexture } from '../api/drawing.ts';
import type { Camera, Game } from '../api/game.ts';
import type { LiveTexture } from '../renderer/frame.ts';
import { paintTextures } from '../renderer/live-textures.ts';
import { internalsOf } from '../scene/internals.ts';
import { watchTexture } from '../scene/texture-sight.ts';

const CAMERA_SIZE = [128, 96];
const PICTURES =
  /^\[object (HTML(Canvas|Image|Video)Element|OffscreenCanvas|ImageBitmap|ImageData|VideoFrame)\]$/;

/** A video or an image that has not loaded has no size yet. */
function sizeOf(source: TexImageSource): number[] {
  if ('videoWidth' in source) return source.readyState < 2 ? [0, 0] : [source.videoWidth, source.videoHeight];
  if ('naturalWidth' in source) return source.complete ? [source.naturalWidth, source.naturalHeight] : [0, 0];
  return 'displayWidth' in source
    ? [source.displayWidth, source.displayHeight]
    : [source.width, source.height];
}

function copyOf(source: CanvasImageSource, [width, height]: number[]): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(source, 0, 0, width, height);
  return context;
}

function canvasOf(pixels: ImageData): OffscreenCanvas {
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  canvas.getContext('2d')?.putImageData(pixels, 0, 0);
  return canvas;
}

/** A browser keeps the pixels of another site's picture from the page, and GL would throw in every frame. */
function isReadable(source: TexImageSource): boolean {
  try {
    return 'data' in source || !!copyOf(source, [1, 1]).getImageData(0, 0, 1, 1);
  } catch {
    return false;
  }
}

const removers = new WeakMap<LiveTexture, () => void>();
const readers = new WeakMap<LiveTexture, () => OffscreenCanvas>();
const packImages = new WeakMap<Texture, OffscreenCanvas>();

/**
 * Makes a texture that materials, sprites and the sky can name, in place of the pack's of that name if there is
 * one. It outlives a load. A camera must be one from `game.addCamera`, and then draws only into the texture.
 * A camera and a video are read only while the texture is in sight.
 * `size` is in texels, at most 256 a side; by default the source's own, or 128×96 for a camera.
 */
export function setTexture(
  game: Game,
  name: string,
  source: TexImageSource | Camera,
  size?: readonly [width: number, height: number],
): GameTexture {
  const scene = internalsOf(game);
  const { frame, cameraTextures } = scene;
  const refuse = (problem: string) => new InputError('setTexture', `"${name}" ${problem}`);
  if (typeof name !== 'string')
    throw new InputError('setTexture', 'needs a name: setTexture(game, name, source).');
  const camera = 'pose' in Object(source) ? (source as Camera) : undefined;
  let picture = camera ? undefined : (source as TexImageSource);
  if (!camera && !PICTURES.test(Object.prototype.toString.call(source)))
    throw refuse('needs a canvas, an image, a video or a camera.');
  if (camera && (game.cameras.indexOf(camera) < 1 || (cameraTextures.get(camera)?.name ?? name) !== name))
    throw refuse('needs a camera of its own, from game.addCamera().');
  const sides =
    size ?? (picture ? sizeOf(picture) : CAMERA_SIZE).map((side) => Math.min(side, LIMITS.textureSide));
  const fits = (side: number) => Number.isInteger(side) && side >= 1 && side <= LIMITS.textureSide;
  if (sides.length !== 2 || !sides.every(fits))
    throw refuse(
      `is ${[sides].flat().join('×')}. Wait for its source to load, or give a size from [1, 1] to [${LIMITS.textureSide}, ${LIMITS.textureSide}].`,
    );

  const inSight = watchTexture(scene, name);
  const own: LiveTexture = { name, size: [...sides], source: null, revision: 0 };
  const texture = Object.assign(own, { inSight });
  const video = picture && 'videoWidth' in picture ? picture : undefined;
  /** The video's time when it was last read, or −1 while there has been nothing to read. */
  let readAt = -1;
  function update(): void {
    if (!picture) return;
    texture.source = null;
    if (!sizeOf(picture)[0]) return;
    if (readAt < 0 && !isReadable(picture)) {
      picture = undefined;
      throw refuse(
        'comes from another site. Serve it with the game, or with CORS and crossOrigin = "anonymous".',
      );
    }
    // It is read again after a load or a lost context, and by then the game may have closed it.
    if ('close' in picture) picture = copyOf(picture, texture.size).canvas;
    texture.source = picture;
    texture.revision++;
    readAt = video?.currentTime ?? 0;
  }
  update();

  const listeners = [
    game.on('beforeDraw', () => {
      // A video that is seeking has no picture to give.
      if (video && video.readyState < 2) texture.source = null;
      else if (!texture.source || (video && video.currentTime !== readAt && inSight())) update();
    }),
    game.on('drawn', () => {
      // The view belongs to this frame alone, and its camera may be removed before the next.
      if (camera) texture.source = null;
    }),
  ];
  function remove(): void {
    if (!frame.textures.includes(texture)) return;
    for (const stopListening of listeners) stopListening();
    frame.textures = frame.textures.filter((other) => other !== texture);
    scene.renderer?.release(texture);
    if (camera) {
      cameraTextures.delete(camera);
      camera.active = false;
    }
  }

  let copy: { revision: number; canvas: OffscreenCanvas } | undefined;
  function read(): OffscreenCanvas {
    if (camera)
      throw refuse("is a camera's picture, which stays on the GPU. Show it with addSprite or addMonitor.");
    if (video && video.currentTime !== readAt) update();
    if (copy?.revision !== texture.revision) {
      const pixels = picture && texture.revision > 0 ? picture : new ImageData(1, 1);
      const { canvas } = copyOf('data' in pixels ? canvasOf(pixels) : pixels, texture.size);
      copy = { revision: texture.revision, canvas };
    }
    return copy.canvas;
  }

  const active = camera?.active ?? false;
  for (const other of frame.textures) if (other.name === name) removers.get(other)?.();
  removers.set(texture, remove);
  readers.set(texture, read);
  frame.textures = [...frame.textures, texture];
  if (camera) cameraTextures.set(Object.assign(camera, { active }), texture);
  scene.steps.paintTextures = paintTextures;
  return { update, remove };
}

function findTexture(game: Game, name: string): LiveTexture | Texture {
  const own = internalsOf(game).frame.textures;
  const found = own.find((texture) => texture.name === name) ?? game.pack.textures.get(name);
  if (found) return found;
  const all = new Map<string, LiveTexture | Texture>(game.pack.textures);
  for (const texture of own) all.set(texture.name, texture);
  return needName('texture', name, all);
}

/** The size in texels of a texture of the pack or from `setTexture`. For any other name it throws, with the nearest. */
export function textureSize(game: Game, name: string): [width: number, height: number] {
  const found = findTexture(game, name);
  return 'revision' in found ? [found.size[0], found.size[1]] : [found.width, found.height];
}

/**
 * A texture of the pack or from `setTexture`, but not a camera's, for a 2D context to draw. It is the same object until
 * the texture changes. For any other name it throws, with the nearest.
 */
export function textureImage(game: Game, name: string): OffscreenCanvas {
  const found = findTexture(game, name);
  if ('revision' in found) return (readers.get(found) as () => OffscreenCanvas)();
  let image = packImages.get(found);
  if (!image) {
    const pixels = new ImageData(found.width, found.height);
    pixels.data.set(textureToRgba(found));
    image = canvasOf(pixels);
    packImages.set(found, image);
  }
  return image;
}
