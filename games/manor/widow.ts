/**
 * The widow drifts from one `haunt` to the next, humming. She hunts a player whom she sees, and a lit torch
 * shows from much further off. When a key is taken she comes to see why.
 */
import { animate, chase, entityClass, type Game, type Light, type Plugin, type Vec3 } from 'enfilade';
import { enter, type Night } from './night.ts';

/** Rooms where she leaves the player alone. */
const SAFE = ['forecourt', 'vestibule', 'lodge', 'cloakroom', 'long passage'];
/** Metres. */
const SIGHT = { torch: 11, dark: 4, behind: 1.5 };
const TOUCH = 1.1;
/** Metres a second. A hunt is faster than the player's walk and slower than a run. */
const PACE = { roaming: 1, hunting: 2.8 };
/** Seconds. */
const MEMORY = 4;
const LINGER = 5;
/** Of the player's time in her part of the house, before she first stirs. */
const REST = 25;
/** She stops to cry out before she starts, which is the player's chance. */
const STARTLE = 0.9;

const SIZE = 0.9;
const PALE: Vec3 = [1, 1, 1];
const GILDED: Vec3 = [1.5, 1.15, 0.9];

const between = (a: Vec3, b: Vec3) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

function sees(game: Game, feet: Vec3, yaw: number): boolean {
  const gap = between(feet, game.player.position);
  if (gap > SIGHT.torch) return false;
  const toward = game.player.position.map((part, axis) => (part - feet[axis]) / gap);
  const angle = (yaw * Math.PI) / 180;
  const ahead = toward[0] * Math.sin(angle) + toward[2] * Math.cos(angle) < 0;
  const reach = game.flashlight ? SIGHT.torch : ahead ? SIGHT.dark : SIGHT.behind;
  return gap < reach && !game.raycast([feet[0], feet[1] + 1.5, feet[2]], toward, gap);
}

export function widow(night: Night): Plugin {
  return entityClass('widow', {}, ({ position: home }, game) => {
    const haunts = game.pack.entities.filter((entity) => entity.class === 'haunt');
    const altar = game.pack.entities.find((entity) => entity.class === 'beacon')?.position ?? home;
    const thing = game.addThing('widow', { scale: [SIZE, SIZE, SIZE] });
    const body = game.addCharacter({ position: [...home], thing });
    const legs = chase(game, body, undefined, { within: 0.4 });
    const animator = animate(game, thing);
    const humming = night.audio.play('humming', { at: body, loop: true, range: 26, volume: 0 });
    const chill: Light = { position: [0, 0, 0], color: [0.2, 0.38, 0.6], range: 4 };
    game.lights.push(chill);
    night.widow = body;
    /** The next haunt, and how many things the player carried when she last took notice. */
    let [round, carried] = [0, 0];
    /** Seconds: until she stirs, at this haunt, into this hunt, and since she saw the player. */
    let [resting, lingered, hunted, unseen] = [REST, 0, 0, Infinity];

    function appearAt(position: Vec3): void {
      body.position = [...position];
      body.velocity.fill(0);
      legs.target = undefined;
      [resting, unseen] = [REST, Infinity];
      carried = night.progress.carried.length;
    }

    function roam(seconds: number): void {
      if (night.progress.carried.length > carried && night.progress.carried.at(-1) !== 'torch') {
        night.audio.play('toll', { volume: 0.5 });
        const gaps = haunts.map(({ position }) => between(position, game.player.position));
        legs.target = haunts[gaps.indexOf(Math.min(...gaps))];
        resting = 0;
      }
      if (resting > 0) return;
      lingered = legs.state === 'arrived' ? lingered + seconds : 0;
      const isLost = legs.state === 'blocked' || !legs.target || legs.target === game.player;
      // A locked door blocks her, so her round grows as the player opens the house.
      if (isLost || lingered > LINGER) {
        legs.target = haunts[round++ % haunts.length];
        legs.state = 'idle';
      }
      legs.speed = PACE.roaming;
    }

    function walk(seconds: number): void {
      const isInReach = !SAFE.includes(game.roomAt(game.player.pose.slice(0, 3) as Vec3)?.name ?? '');
      if (isInReach) resting -= seconds;
      if (!isInReach || !night.settings.hunted) unseen = Infinity;
      else unseen = sees(game, body.position, body.yaw) ? 0 : unseen + seconds;
      if (unseen > MEMORY) {
        hunted = 0;
        roam(seconds);
      } else {
        if (hunted === 0) night.audio.play('wail', { at: body, range: 30, volume: 0.7 });
        hunted += seconds;
        resting = 0;
        legs.target = game.player;
        legs.speed = hunted > STARTLE ? PACE.hunting : 0.1;
        if (hunted > STARTLE && between(body.position, game.player.position) < TOUCH) {
          night.audio.play('wail', { rate: 0.6 });
          // Her face is the last thing seen, unless that would mean turning a real head.
          if (game.input.device !== 'xr') Object.assign(game.player, { yaw: body.yaw + 180, pitch: 5 });
          enter(night, 'fainting');
        }
      }
      carried = night.progress.carried.length;
    }

    return {
      step(seconds) {
        const { phase, since } = night;
        if (phase === 'playing') walk(seconds);
        else if (phase === 'fainting') legs.target = undefined;
        else if (phase !== 'ending') appearAt(home);
        else {
          // She comes to stand by her lamp, and then rises with its light on her.
          const rise = Math.max(0, since - 5) ** 2 / 16;
          appearAt([altar[0] + 1.1, altar[1] - 1.5 + rise, altar[2] + 1.1]);
          body.yaw = 165;
        }
        body.flying = phase === 'ending';
        body.collides = !body.flying;
        const gathered = phase === 'ending' ? Math.min(1, since / 2.5) : 1;
        thing.scale[0] = thing.scale[2] = SIZE * Math.max(0.01, gathered);
        thing.tint = phase === 'ending' ? GILDED : PALE;
        chill.range = phase === 'ending' ? 0.1 : 4;
        animator.play(unseen <= MEMORY ? 'reach' : 'drift', { blend: 0.4 });
        humming.volume = phase === 'playing' ? 1 : 0;
        for (const axis of [0, 1, 2]) chill.position[axis] = body.position[axis] + (axis === 1 ? 1.2 : 0);
      },
      destroy() {
        night.widow = undefined;
        thing.remove();
        game.lights.splice(game.lights.indexOf(chill), 1);
      },
    };
  });
}
