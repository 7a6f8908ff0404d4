/** What a floor holds: oil, a key, the door that it opens, and wraiths. */
import { addSprite, animate, chase, entityClass, type Light, type Plugin, type Vec3 } from 'enfilade';
import type { Delve } from './delve.ts';
import { cellAt, doorstep } from './floor.ts';

/** Shares of a full lamp. */
const CAN = 0.35;
const TOUCH_COSTS = 0.25;
/** Metres. */
const PICK_UP = 1.4;
const WRAITH = { sees: 11, touches: 1 };
/** Metres a second. A hunt is a little slower than the player's walk at first, and never as fast as a run. */
const huntingPace = (depth: number): number => Math.min(4.2, 2.3 + depth * 0.2);
/** Seconds: that a wraith hunts on after losing sight, stays away after feeding, and keeps to one errand. */
const MEMORY = 4;
const SATED = 12;
const ERRAND = 15;

const across = (a: Vec3, b: Vec3) => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** A sprite that bobs and glows until the player comes near. */
function pickup(delve: Delve, kind: string, color: Vec3, take: () => void): Plugin {
  return entityClass(kind, {}, ({ name, position: [x, y, z], remove }, game) => {
    if (delve.taken.has(name)) return;
    const sprite = addSprite(game, { texture: kind, size: [0.5, 0.5], unlit: true }, { position: [x, y, z] });
    const glow: Light = { position: [x, y + 0.4, z], color, range: 1.8 };
    game.lights.push(glow);
    return {
      step() {
        sprite.position[1] = y + 0.1 + Math.sin(delve.since * 2.5 + x) * 0.05;
        if (delve.phase !== 'playing' || across(game.player.position, sprite.position) > PICK_UP) return;
        delve.taken.add(name);
        delve.audio.play('take', { volume: 0.6, rate: kind === 'key' ? 0.8 : 1.1 });
        take();
        remove();
      },
      destroy() {
        sprite.remove();
        game.lights.splice(game.lights.indexOf(glow), 1);
      },
    };
  });
}

function wraith(delve: Delve): Plugin {
  return entityClass('wraith', {}, ({ position: lair }, game) => {
    const { player } = game;
    const thing = game.addThing('wraith', { scale: [0.9, 0.9, 0.9], tint: [0.7, 1.2, 1] });
    const body = game.addCharacter({ position: [...lair], thing });
    const legs = chase(game, body, undefined, { within: 0.4 });
    const animator = animate(game, thing);
    const humming = delve.audio.play('humming', { at: body, loop: true, range: 22, volume: 0 });
    const chill: Light = { position: [0, 0, 0], color: [0.15, 0.5, 0.45], range: 4 };
    game.lights.push(chill);
    let [unseen, sated, errand] = [Infinity, 0, 0];

    function seesPlayer(): boolean {
      const [x, y, z] = body.position;
      const gap = across(body.position, player.position);
      const toward = [(player.position[0] - x) / gap, 0, (player.position[2] - z) / gap];
      return gap < WRAITH.sees && !game.raycast([x, y + 1.5, z], toward, gap);
    }

    /** Drifts to a cell next door, so that no search is long. */
    function roam(seconds: number): void {
      errand -= seconds;
      if (errand > 0 && legs.target !== player && legs.state !== 'arrived') return;
      const { cells } = delve.floor;
      const here = cellAt(cells, body.position);
      const next = cells.filter(
        ({ parent }, at) => at > 0 && (parent === here || at === cells[here]?.parent),
      );
      const goal = next[Math.floor(Math.random() * next.length)];
      Object.assign(legs, { target: { position: goal ? doorstep(goal) : lair }, speed: 1.1, state: 'idle' });
      errand = ERRAND;
    }

    function hunt(seconds: number): void {
      const wasHunting = unseen < MEMORY;
      sated -= seconds;
      unseen = sated < 0 && seesPlayer() ? 0 : unseen + seconds;
      if (unseen >= MEMORY) return;
      if (!wasHunting) delve.audio.play('wail', { at: body, range: 30, volume: 0.7 });
      Object.assign(legs, { target: player, speed: huntingPace(delve.depth) });
      if (across(body.position, player.position) > WRAITH.touches) return;
      delve.oil = Math.max(0, delve.oil - TOUCH_COSTS);
      delve.chill = 1;
      delve.audio.play('wail', { rate: 0.6 });
      delve.screen.say('It drinks from your lamp, and is gone.');
      body.position = [...lair];
      [unseen, sated] = [Infinity, SATED];
    }

    return {
      step(seconds) {
        if (delve.phase === 'playing') {
          hunt(seconds);
          if (unseen >= MEMORY) roam(seconds);
        } else legs.target = undefined;
        animator.play(unseen < MEMORY ? 'reach' : 'drift', { blend: 0.4 });
        humming.volume = Number(delve.phase === 'playing');
        chill.position = [body.position[0], body.position[1] + 1.2, body.position[2]];
      },
      destroy() {
        thing.remove();
        game.lights.splice(game.lights.indexOf(chill), 1);
      },
    };
  });
}

export function things(delve: Delve, onDescend: () => void): Plugin[] {
  return [
    pickup(delve, 'oil', [0.5, 0.3, 0.1], () => {
      delve.oil = Math.min(1, delve.oil + CAN);
    }),
    pickup(delve, 'key', [0.15, 0.6, 0.3], () => delve.screen.say('The jade key. Now find its door.')),
    entityClass('descent', {}, () => ({
      use() {
        if (delve.phase !== 'playing') return;
        delve.audio.play(delve.taken.has('key') ? 'unlock' : 'rattle');
        if (delve.taken.has('key')) onDescend();
        else delve.screen.say('Locked. The jade key is somewhere on this floor.');
      },
    })),
    wraith(delve),
  ];
}
