/** Crossbow bolts in flight. They stick where they land, and a shield turns them. */
import {
  addDecals,
  addParticles,
  addScaled,
  attach,
  type FigureHit,
  findBone,
  type Game,
  multiplyRotations,
  type Quaternion,
  raycastFigures,
  type Thing,
  toLocal,
  turnToFace,
  type Vec3,
  type Weapon,
} from 'enfilade';
import type { Delve } from './delve.ts';

const DAMAGE = 16;
/** Metres a second. */
const SPEED = 30;
/** Metres from a bolt's middle to what it sticks in. */
const SHAFT = 0.16;
const MOST_BOLTS = 16;

/** Fixes a thing to a bone, just as it now lies. */
function pin(game: Game, thing: Thing, holder: Thing, bone: string): void {
  const place = findBone(game, holder, bone);
  const [x, y, z, w] = place.rotation;
  const position = toLocal([...thing.position], { ...place, scale: [1, 1, 1] });
  const rotation: Quaternion = [-x, -y, -z, w];
  multiplyRotations(rotation, rotation, thing.rotation);
  attach(game, thing, holder, bone, { position, rotation });
}

/** Returns the function that shoots one. */
export function createBolts(game: Game, { foes, audio }: Delve): (aim: ReturnType<Weapon['aim']>) => void {
  const sparks = addParticles(game);
  const holes = addDecals(game);
  const bolts: Thing[] = [];
  const flying = new Map<Thing, { at: Vec3; direction: Vec3 }>();

  function land(bolt: Thing, { thing, mesh = '', point, normal }: FigureHit, direction: Vec3): void {
    const foe = thing && foes.get(thing);
    flying.delete(bolt);
    addScaled(bolt.position, point, direction, -SHAFT);
    if (foe) pin(game, bolt, thing as Thing, mesh);
    else holes.add({ thing, point, normal });
    if (!foe || mesh === 'shield') {
      sparks.burst(point, 8, normal);
      audio.play(foe ? 'clang' : 'thud', { at: point, range: 25 });
    }
    foe?.wound(mesh === 'shield' ? 0 : /^(head|eye|jaw)/.test(mesh) ? 2 * DAMAGE : DAMAGE, point, direction);
  }

  game.on('step', (seconds) => {
    for (const [bolt, { at, direction }] of flying) {
      const hit = raycastFigures(game, at, direction, SPEED * seconds, 0.03, {
        only: ({ solid }) => !!solid,
      });
      // It starts at the muzzle, and closes on the line of fire.
      addScaled(at, at, direction, SPEED * seconds);
      bolt.position = addScaled([0, 0, 0], bolt.position, direction, SPEED * seconds).map(
        (part, axis) => part + (at[axis] - part) * 0.15,
      ) as Vec3;
      if (hit) land(bolt, hit, direction);
    }
  });
  game.on('unload', () => {
    for (const bolt of bolts.splice(0)) bolt.remove();
    flying.clear();
  });

  return ({ from, direction, muzzle }) => {
    const bolt = game.addThing('bolt', {
      position: [...muzzle],
      rotation: turnToFace([0, 0, 0, 1], direction),
    });
    flying.set(bolt, { at: [...from], direction: [...direction] });
    if (bolts.push(bolt) > MOST_BOLTS) bolts.shift()?.remove();
  };
}
