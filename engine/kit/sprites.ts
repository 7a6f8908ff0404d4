/** Sprites: things whose model is one square, turned toward whichever camera draws it. */
import type { Vec3 } from '../../cull/index.ts';
import { subtract, turnToFace, vector } from '../../formats/geometry/in-place.ts';
import type { Model } from '../../formats/pack/types.ts';
import type { Camera, Game, Placement, Thing } from '../api/game.ts';
import { internalsOf } from '../scene/internals.ts';
import { needName } from '../scene/names.ts';
import { type Corner, toModel } from '../scene/shapes.ts';
import { LiveThing } from '../scene/things.ts';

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

/** Adds a thing that shows a texture of the pack, turned to face the camera. */
export function addSprite(game: Game, sprite: Sprite, placement?: Partial<Placement>): SpriteThing {
  const thing = new LiveSprite(internalsOf(game));
  thing.setSprite(sprite);
  return thing.enter(placement);
}

/** Sprites that look alike share a model, and so a mesh on the GPU. */
const squares = new Map<string, Model>();

/** A frame that slides smoothly would otherwise add to them without end. */
const MOST_SQUARES = 4096;

const away = vector();

class LiveSprite extends LiveThing {
  #size = [1, 1];
  #upright = true;

  setSprite(sprite: Sprite): void {
    const { texture, frame, size, upright = true, blend, unlit } = sprite;
    needName('texture', texture, this.state.game.pack.textures);
    const key = `${texture} ${frame} ${upright} ${blend} ${unlit}`;
    if (squares.size > MOST_SQUARES) squares.clear();
    if (!squares.has(key)) squares.set(key, spriteModel(sprite));
    this.show(squares.get(key) as Model);
    this.#size = size;
    this.#upright = upright;
  }

  protected override hasBakedLight(): boolean {
    return false;
  }

  /** Around every way that it can turn. */
  protected override findBox(): void {
    const { position, scale, box } = this;
    const across = Math.abs(this.#size[0] * scale[0]) / 2;
    const up = this.#size[1] * scale[1];
    for (let a = 0; a < 3; a++) {
      const standing = this.#upright && a === 1;
      const reach = standing ? Math.abs(up) / 2 : across + (this.#upright ? 0 : Math.abs(up) / 2);
      box[a] = position[a] + (standing ? up / 2 : 0) - reach;
      box[3 + a] = box[a] + 2 * reach;
    }
  }

  override placeFor(camera: Camera): ReturnType<LiveThing['placeFor']> {
    const placed = super.placeFor(camera);
    // It faces where the camera is, not along its axis, so it holds still when a head turns.
    subtract(away, this.position, camera.pose);
    if (this.#upright) away[1] = 0;
    turnToFace(placed.rotation, away);
    for (let a = 0; a < 2; a++) placed.scale[a] *= this.#size[a];
    return placed;
  }
}

/** A square one metre across, facing +Z. */
function spriteModel({ texture, frame = [0, 0, 1, 1], upright = true, blend, unlit }: Sprite): Model {
  const corners = [0, 1, 2, 3].map((i): Corner => {
    const [across, down] = [i & 1, i >> 1];
    const position: Vec3 = [across - 0.5, (upright ? 1 : 0.5) - down, 0];
    // Just inside the frame, so that the pixels on its edge do not show the next one.
    const [u, v] = [across * 0.998 + 0.001, down * 0.998 + 0.001];
    return [position, frame[0] + u * frame[2], frame[1] + v * frame[3], [128, 128, 128]];
  });
  return toModel(corners, [0, 2, 1, 1, 2, 3], {
    name: 'sprite',
    texture,
    masked: true,
    doubleSided: true,
    blend,
    unlit,
  });
}
