/** The sword and the crossbow: which is in the hand, and what an attack with each does. */
import {
  addParticles,
  addScaled,
  addWeapon,
  animate,
  attach,
  distance,
  type Game,
  hideMeshes,
  overlapFigures,
  rumble,
  shake,
  showMeshes,
  subtract,
  type Vec3,
} from 'enfilade';
import { createBolts } from './bolts.ts';
import type { Delve } from './delve.ts';

/** Seconds: that a slash takes, until its blade lands, and that a press waits for the weapon to be ready. */
const SLASH = 0.48;
const LANDS = SLASH * 0.4;
const PATIENCE = 0.25;
/** Metres: the radius of the ball that a slash cuts, and how far its middle is from the eye or from a real hand. */
const CUT = { radius: 0.8, fromEye: 1.1, fromHand: 0.5 };
/** A real arm slashes once it has kept up this many metres a second for this many steps, which a snap turn does not. */
const ARM = { speed: 1.8, steps: 3 };

/** Returns a function, for each step, that says whether a headset's main hand is swinging. */
function watchArm({ xr, player }: Game): (seconds: number) => boolean {
  let [before, steps] = [[0, 0, 0] as Vec3, 0];
  return (seconds) => {
    const now = subtract([0, 0, 0], xr.hands.main.position, player.position);
    steps = xr.hands.main.tracked && distance(now, before) > ARM.speed * seconds ? steps + 1 : 0;
    before = now;
    return steps >= ARM.steps;
  };
}

export function addWeapons(game: Game, delve: Delve): void {
  const { input } = game;
  const { audio, foes } = delve;
  const sword = addWeapon(game, 'sword', {
    grip: 'sword',
    lowered: true,
    position: [0.37, -0.3, -0.7],
    angles: [14, 60, -32],
  });
  const crossbow = addWeapon(game, 'crossbow', {
    lowered: true,
    position: [0.2, -0.23, -0.42],
    angles: [4, 3, 0],
    muzzle: [0, 0.05, -0.4],
  });
  attach(game, game.addThing('gauntlet'), sword.thing, 'origin');
  const string = animate(game, crossbow.thing);
  const sparks = addParticles(game);
  const shoot = createBolts(game, delve);
  const armSwings = watchArm(game);
  /** Seconds since the last slash began, and since Attack was pressed. */
  let [slashed, asked] = [Infinity, Infinity];
  let nocked = true;

  function cut(): void {
    const { from, direction } = sword.aim();
    const ahead = game.xr.active ? CUT.fromHand : CUT.fromEye;
    const middle = addScaled([0, 0, 0], from, direction, ahead);
    const [hit] = overlapFigures(game, middle, CUT.radius, { only: (thing) => foes.has(thing) });
    const wall = game.raycast(from, direction, ahead + CUT.radius, 0, { things: [] });
    if (hit?.thing && !(wall && wall.distance < distance(from, hit.point) - 0.5))
      foes.get(hit.thing)?.wound(delve.hero.edge, hit.point, direction);
    else if (wall) {
      sparks.burst(wall.point, 12, wall.normal);
      audio.play('clang', { volume: 0.4, rate: 1.2 });
    } else return;
    shake(game, { strength: 1.2, seconds: 0.2 });
    rumble(game, { strength: 0.6, seconds: 0.08, hand: game.xr.hands.main });
  }

  function slash(): void {
    [slashed, asked] = [game.xr.active ? LANDS : 0, Infinity];
    sword.swing(SLASH);
    audio.play('swish', { volume: 0.5, rate: 0.9 + Math.random() * 0.25 });
  }

  function fire(): void {
    asked = Infinity;
    if (!nocked) {
      delve.screen.say('No bolts left.');
      delve.hero.weapon = 'sword';
      return;
    }
    delve.hero.bag.bolts--;
    shoot(crossbow.aim());
    crossbow.kick(1.3);
    string.play('reload', { loop: false, blend: 0 });
    audio.play('twang', { volume: 0.7 });
    rumble(game, { strength: 0.4, seconds: 0.06, hand: game.xr.hands.main });
  }

  string.on('reload', 0.8, () => audio.play('click', { volume: 0.4, rate: 0.7 }));
  game.on('step', (seconds) => {
    const { hero } = delve;
    const free = delve.phase === 'playing' && game.player.controlled;
    if (free && input.pressed('swap')) hero.weapon = hero.weapon === 'sword' ? 'crossbow' : 'sword';
    sword.lowered = !free || hero.weapon !== 'sword';
    crossbow.lowered = !free || hero.weapon !== 'crossbow';

    const reloading = string.clip !== undefined && !string.done;
    nocked = hero.bag.bolts > 0 && !(reloading && string.time < 0.8);
    (nocked ? showMeshes : hideMeshes)(game, crossbow.thing, 'bolt*');
    crossbow.angles[1] = 3 - (reloading ? Math.sin(string.time * Math.PI) ** 2 * 22 : 0);

    if (slashed <= LANDS && slashed + seconds > LANDS) cut();
    slashed += seconds;
    asked = input.pressed('attack') && !game.player.target ? 0 : asked + seconds;
    const swung = armSwings(seconds);
    if (!sword.lowered && slashed > SLASH + (game.xr.active ? LANDS : 0) && (asked < PATIENCE || swung))
      slash();
    if (!crossbow.lowered && !reloading && asked < PATIENCE) fire();
  });
}
