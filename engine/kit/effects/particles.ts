/** Particles: the kinds that a game makes, and their bursts and streams. */
import { toRgb } from '../../../formats/pack/color.ts';
import { type Color, type Game, InputError, type Thing, textureSize, type Vec3 } from '../../core/index.ts';
import { ParticleBatch, type ParticleKind } from './particle-batch.ts';
import { ParticlePool, STEP_SECONDS } from './particle-pool.ts';
import { choose, needBlendMode, needPoint, needPositive, perGame, withDefaults } from './settings.ts';
import { stampTexture } from './stamps.ts';

/** A kind of particle, for `addParticles`. Each particle's size, life and speed vary a little from these. */
export interface ParticleSettings {
  /** What the other settings start from; `sparks` by default. */
  preset?: 'sparks' | 'fire' | 'smoke' | 'blood' | 'dust';
  /** At birth, and at death. They tint the texture. */
  color?: Color;
  endColor?: Color;
  /** Metres across, at birth and at death. */
  size?: number;
  endSize?: number;
  /** Seconds. */
  life?: number;
  /** Metres a second, at birth. */
  speed?: number;
  /** Degrees that it may stray from the direction given; 180 is every way. */
  spread?: number;
  /** Metres from the point given, along each axis, within which it is born. */
  radius?: number;
  /** Metres a second, each second. Below 0 it rises. */
  gravity?: number;
  /** How quickly it slows: at 1 it keeps about a third of its speed after a second. */
  drag?: number;
  /** The share of its speed that it keeps off the floor under its birthplace. With null it falls through. */
  bounce?: number | null;
  /** The most degrees a second that it turns, either way. */
  spin?: number;
  /** The console's mode: 0 mixes half and half, 1 adds, 2 subtracts and 3 adds a quarter. Null is solid. */
  blend?: 0 | 1 | 2 | 3 | null;
  /** False gives it the light of its birthplace. */
  unlit?: boolean;
  /** With no texture, whether it is a round puff or a square. */
  round?: boolean;
  texture?: string;
  /** Cuts the texture into a grid of frames, which play once over a life. */
  frames?: [columns: number, rows: number];
  /** How many may live at once; 2,000 by default. Then the oldest give way. */
  max?: number;
}

/** What `addParticles` returns. A direction has any length, and is up by default. */
export interface Particles {
  /** How many are alive. */
  readonly count: number;
  burst(at: ArrayLike<number>, count?: number, direction?: ArrayLike<number>): void;
  /** Emits `rate` a second from a point, or from something that moves, until it is stopped or the level goes. */
  stream(at: ParticleStream['at'], rate?: number, direction?: Vec3): ParticleStream;
  /** Ends its particles and its streams, for good. */
  remove(): void;
}

/** What `Particles.stream` returns. Change it freely. */
export interface ParticleStream {
  /** A thing emits only while it is visible, and its stream ends when it is removed. */
  at: Vec3 | { position: Vec3; visible?: boolean };
  rate: number;
  direction: Vec3;
  stop(): void;
}

const SPARKS = {
  preset: 'sparks' as string,
  color: '#fff0b0' as Color,
  endColor: '#ff5010' as Color,
  size: 0.035,
  endSize: 0.02,
  life: 0.55,
  speed: 3,
  spread: 70,
  radius: 0,
  gravity: 9,
  drag: 1,
  bounce: 0.4 as number | null,
  spin: 0,
  blend: 1 as Required<ParticleSettings>['blend'],
  unlit: true,
  round: false,
  texture: undefined as string | undefined,
  frames: [1, 1] as [number, number],
  max: 2000,
};

const PUFF = { round: true, bounce: null, spin: 90, radius: 0.05 };

// biome-ignore format: a table
const PRESETS: Record<string, Partial<typeof SPARKS>> = {
  sparks: {},
  fire: { ...PUFF, color: '#e08020', endColor: '#a01400', size: 0.26, endSize: 0.1, life: 0.7, speed: 0.35, spread: 25, gravity: -1.8 },
  smoke: { ...PUFF, color: '#484848', endColor: '#686868', size: 0.2, endSize: 0.8, life: 2.2, speed: 0.4, spread: 30, gravity: -0.4, blend: 0, unlit: false },
  dust: { ...PUFF, color: '#887860', endColor: '#887860', size: 0.15, endSize: 0.5, life: 0.7, speed: 1.2, spread: 85, gravity: 0.3, drag: 4, blend: 0, unlit: false },
  blood: { color: '#800c0c', endColor: '#480404', size: 0.05, endSize: 0.04, life: 0.8, speed: 2, spread: 50, radius: 0.04, bounce: 0, blend: null, unlit: false },
};

const UP: Vec3 = [0, 1, 0];
const batchOf = perGame((game) => new ParticleBatch(game));

function createKind(game: Game, given: ParticleSettings = {}): ParticleKind {
  const preset = choose('addParticles', 'preset', given.preset ?? 'sparks', PRESETS);
  const usual = { ...SPARKS, ...preset };
  // These two may be numbers or null, so they are checked apart.
  const { blend = usual.blend, bounce = usual.bounce } = given;
  const settings = withDefaults<typeof SPARKS>(
    'addParticles',
    { ...usual, blend: null, bounce: null },
    given,
  );
  if (bounce !== null) withDefaults('addParticles', { bounce: 0 }, { bounce });
  const { round, life, max, size, spin, frames } = settings;
  needPositive('addParticles', { life, max, frames: Math.min(...frames) });
  needBlendMode('addParticles', blend);
  if (settings.texture !== undefined) textureSize(game, settings.texture);
  const texture = settings.texture ?? (round ? stampTexture(game, blend ? 'glow' : 'puff') : undefined);
  // The preset's colors suit its own picture, and its last color suits only its first.
  const color = given.color ?? (given.texture ? '#ffffff' : settings.color);
  return {
    pool: new ParticlePool(game, { ...settings, bounce, max: Math.ceil(max) }),
    material: { texture, blend: blend ?? undefined, masked: true, unlit: true },
    color: toRgb(color, 'color'),
    endColor: toRgb(
      given.endColor ?? (color === settings.color && !given.color ? settings.endColor : color),
      'endColor',
    ),
    size,
    endSize: given.endSize ?? (settings.endSize * size) / usual.size,
    spin,
    frames,
  };
}

/** Makes a kind of particle. It outlives a load, and its particles and streams do not. All kinds are drawn together. */
export function addParticles(game: Game, settings?: ParticleSettings): Particles {
  const kind = createKind(game, settings);
  const { pool } = kind;
  /** `due` counts the particles that it has yet to emit, in fractions. */
  let streams: (ParticleStream & { due: number })[] = [];

  function step(): void {
    pool.step();
    for (let i = 0; i < streams.length; i++) {
      const stream = streams[i];
      const { at } = stream;
      if ('visible' in at && at.visible === false) {
        if ('drawn' in at && !game.things.includes(at as Thing)) stream.stop();
        continue;
      }
      if (stream.rate > 0) stream.due += stream.rate * STEP_SECONDS;
      if (stream.due < 1) continue;
      pool.emit('position' in at ? at.position : at, stream.due | 0, stream.direction);
      stream.due %= 1;
    }
  }

  function clear(): void {
    streams = [];
    pool.clear();
  }

  const listeners = [game.on('step', step), game.on('unload', clear)];
  batchOf(game).add(kind);
  return {
    get count() {
      return pool.alive;
    },
    burst(at, count = 16, direction = UP) {
      needPoint('burst', at);
      needPoint('burst', direction);
      if (typeof count !== 'number')
        throw new InputError(
          'burst',
          'takes a point, a count and then a direction: burst(at, 16, direction).',
        );
      pool.emit(at, count, direction);
    },
    stream(at, rate = 30, direction = UP) {
      needPoint('stream', at && 'position' in at ? at.position : at);
      const stop = () => {
        streams = streams.filter((other) => other !== stream);
      };
      const stream = { at, rate, direction: [...direction] as Vec3, stop, due: 0.999 };
      streams.push(stream);
      return stream;
    },
    remove() {
      for (const stopListening of listeners) stopListening();
      clear();
      batchOf(game).remove(kind);
    },
  };
}
