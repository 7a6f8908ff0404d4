/** Sprites: things whose model is one rectangle, turned toward whichever camera draws it. */
import {
  createModel,
  type Game,
  type Placement,
  type Shape,
  type ShapeModel,
  type Thing,
  textureSize,
} from '../core/index.ts';

/** A picture that turns to face the camera. Its position is the middle of its bottom edge. */
export interface Sprite {
  texture: string;
  /** Metres. */
  size: [width: number, height: number];
  /** The part of the texture to show, in fractions from the top left. */
  frame?: [x: number, y: number, width: number, height: number];
  /** False tilts it toward the camera too, and centres it on its position. */
  upright?: boolean;
  /** The console's mode: 0 mixes half and half, 1 adds, 2 subtracts and 3 adds a quarter. */
  blend?: 0 | 1 | 2 | 3;
  /** True shows the texture's own colours, whatever the light. */
  unlit?: boolean;
}

/** The thing that `addSprite` returns. */
export interface SpriteThing extends Thing {
  /** Swaps the picture, its frame or its size. */
  setSprite(sprite: Sprite): void;
}

/** Adds a thing that shows a texture, turned to face the camera. */
export function addSprite(game: Game, sprite: Sprite, placement?: Partial<Placement>): SpriteThing {
  textureSize(game, sprite.texture);
  const thing = game.addThing('', placement);
  /** One for each material that it has had, so that a flipbook of textures makes each only once. */
  const models = new Map<string, ShapeModel>();
  function setSprite(next: Sprite): void {
    const { texture, blend, unlit, upright = true } = next;
    const key = `${texture} ${blend} ${unlit}`;
    const materials = [{ texture, blend, unlit, masked: true, doubleSided: true }];
    textureSize(game, texture);
    if (models.has(key)) models.get(key)?.update(rectangle(next));
    else models.set(key, createModel({ ...rectangle(next), materials, lit: true }));
    thing.show(models.get(key) as ShapeModel);
    thing.facing = upright ? 'upright' : 'camera';
  }
  setSprite(sprite);
  return Object.assign(thing, { setSprite });
}

/** It faces +Z. */
function rectangle({ size: [width, height], frame = [0, 0, 1, 1], upright = true }: Sprite): Shape {
  const corners = [0, 1, 2, 3].map((i) => [i & 1, i >> 1]);
  // Just inside the frame, so that the pixels on its edge do not show the next one.
  const inset = (edge: number) => edge * 0.998 + 0.001;
  return {
    positions: corners.flatMap(([across, down]) => [
      (across - 0.5) * width,
      ((upright ? 1 : 0.5) - down) * height,
      0,
    ]),
    uvs: corners.flatMap(([across, down]) => [
      frame[0] + inset(across) * frame[2],
      frame[1] + inset(down) * frame[3],
    ]),
    indices: [0, 2, 1, 1, 2, 3],
  };
}
