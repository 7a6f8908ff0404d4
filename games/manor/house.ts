/** What the player can use in the house: things to take, notes, locks, the visitors' book and the lamp. */
import { entityClass, type Game, type Light, type Plugin, rememberPlace } from 'enfilade';
import { drawNote } from './hud.ts';
import { ITEMS, isItem } from './items.ts';
import { enter, hasFound, lockDoors, type Night, spend } from './night.ts';

function items(night: Night): Plugin {
  return entityClass('item', { name: '' }, ({ thing, position, properties: { name } }, game) => {
    if (!thing || !isItem(name)) return;
    let time = 0;
    const take = () => {
      night.progress.carried.push(name);
      night.audio.play('take', { volume: 0.6 });
      night.screen.say(
        `You take ${ITEMS[name]}.${name === 'torch' ? ` ${night.screen.hint('torch')} switches it off and on.` : ''}`,
      );
      if (name === 'torch') switchTorch(game, night);
    };
    thing.solid = false;
    return {
      step(seconds) {
        time += seconds;
        // The progress decides, so that a new game, a save and a dropped key need no code of their own.
        thing.visible = !hasFound(night.progress, name);
        thing.use = thing.visible ? take : undefined;
        thing.position[1] = position[1] + Math.sin(time * 2) * 0.03;
        // It is a flat picture, so it sways about the way to the player and is never seen edge on.
        const [x, , z] = game.player.position;
        const yaw = Math.atan2(x - position[0], z - position[2]) + Math.sin(time * 1.5) * 0.6;
        thing.rotation[1] = Math.sin(yaw / 2);
        thing.rotation[3] = Math.cos(yaw / 2);
      },
    };
  });
}

export function switchTorch(game: Game, night: Night): void {
  if (!night.progress.carried.includes('torch')) return;
  game.flashlight = game.flashlight ? null : { color: [0.95, 0.88, 0.7], range: 13, angle: 30 };
  night.audio.play('click', { volume: 0.4 });
}

function notes(night: Night): Plugin {
  return entityClass('note', { title: '', text: '' }, ({ name, properties }, game) => ({
    use() {
      const { progress, audio, screen } = night;
      if (!progress.read.includes(name)) progress.read.push(name);
      audio.play('paper', { volume: 0.5 });
      screen.say('', 0);
      screen.open({
        ...properties,
        draw: (paint) => drawNote(paint, properties),
        items: [{ label: 'Put it back', select: screen.close }],
        panel: false,
        get top() {
          return game.size[1] / 2 + 74;
        },
      });
    },
  }));
}

function ledger(night: Night): Plugin {
  return entityClass('ledger', {}, (_, game) => ({
    use() {
      if (!night.ledger.save({ ...night.progress, place: rememberPlace(game) })) return;
      night.audio.play('sign', { volume: 0.6 });
      night.screen.say("You sign the visitors' book. The night is saved.");
    },
  }));
}

function beacon(night: Night): Plugin {
  return entityClass('beacon', {}, ({ thing, position }, game) => {
    const flame: Light = {
      position: [position[0], position[1], position[2] + 0.8],
      color: [0, 0, 0],
      range: 5,
    };
    game.lights.push(flame);
    return {
      use() {
        if (night.phase !== 'playing') return;
        if (!night.progress.carried.includes('oil'))
          return night.screen.say('The wick is dry. It needs oil.');
        spend(night.progress, 'oil');
        night.audio.play('toll');
        enter(night, 'ending');
      },
      step() {
        const glow = night.phase === 'ending' ? Math.min(1, night.since / 2) : 0;
        thing?.tint.fill(0.4 + glow * 0.6);
        flame.color[0] = glow * 0.6;
        flame.color[1] = glow * 0.36;
        flame.color[2] = glow * 0.05;
      },
      destroy: () => game.lights.splice(game.lights.indexOf(flame), 1),
    };
  });
}

function beaconGlow(night: Night): Plugin {
  return entityClass('beacon_glow', {}, ({ thing }) => ({
    step() {
      if (!thing) return;
      thing.solid = false;
      thing.visible = night.phase === 'ending';
      thing.scale.fill(Math.min(1.3, 0.1 + night.since / 2) + Math.sin(night.since * 9) * 0.02);
    },
  }));
}

function doors(night: Night): Plugin {
  return (game) => {
    game.on('level', () => lockDoors(game, night.progress));
    game.on('use', (thing) => {
      const key = thing.entity?.properties.locked;
      if (!isItem(key) || !night.progress.carried.includes(key)) return;
      spend(night.progress, key);
      lockDoors(game, night.progress);
      night.audio.play('unlock');
      night.screen.say(`You turn ${ITEMS[key]}, and leave it in the lock.`);
    });
    game.on('door', ({ thing }, what) => {
      const sound = { open: 'creak', close: 'creak', shut: 'shut', locked: 'rattle' }[what];
      const [x, y, z] = thing.position;
      // Each hinge has a voice of its own.
      night.audio.play(sound, { at: [x, y, z], volume: 0.55, rate: 1 + Math.sin(x * 3 + z) * 0.15 });
      const key = thing.entity?.properties.locked;
      if (what === 'locked') night.screen.say(isItem(key) ? `Locked. It wants ${ITEMS[key]}.` : 'Locked.');
    });
  };
}

export const house = (night: Night): Plugin[] =>
  [items, notes, ledger, beacon, beaconGlow, doors].map((part) => part(night));
