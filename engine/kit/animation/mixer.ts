/** The working of an animator: a playhead for the body, one for each layer over it, and the events that they pass. */

import { InputError } from '../../../formats/pack/error.ts';
import type { Box, Pack } from '../../../formats/pack/index.ts';
import type { Game } from '../../core/index.ts';
import type { Figure, PoseSource } from './figure.ts';
import { type Motion, motionsOf } from './motion.ts';
import { lacks } from './names.ts';
import { Playhead } from './playhead.ts';
import { carry, InPlace, inPlace } from './root-motion.ts';
import { nodesUnder, type Skeleton } from './skeleton.ts';

const BLEND_SECONDS = 0.15;

interface ClipEvent {
  time: number | 'end';
  listener(): void;
}

class Layer extends Playhead {
  /** Absent for the whole body. */
  bone?: string;
  /** As the last `play` asked. */
  hold = false;
  rootMotion = false;
  blend = BLEND_SECONDS;
}

export class Mixer implements PoseSource {
  readonly body = new Layer();
  clips: string[] = [];

  readonly #game: Game;
  readonly #figure: Figure;
  readonly #layers = [this.body];
  /** By clip. A list is replaced, never changed, so a listener may add and remove others. */
  readonly #events = new Map<string | undefined, ClipEvent[]>();
  #motions = new Map<string, Motion>();
  #skeleton?: Skeleton;
  #pack?: Pack;
  #scratch = new Float64Array();
  /** The layer that is being stepped, and by how long. */
  #stepping = this.body;
  #seconds = 0;

  constructor(game: Game, figure: Figure) {
    this.#game = game;
    this.#figure = figure;
    this.#follow();
    figure.moveBy(this);
    figure.onRemoved.add(game.on('step', (seconds) => this.#step(seconds)));
  }

  play(
    layer: Layer,
    clip: string,
    { loop = true, blend = BLEND_SECONDS, rootMotion = false, hold = false } = {},
  ): void {
    if (!this.#follow()) return;
    this.#needClip(clip);
    layer.looping = loop;
    layer.hold = hold;
    if (clip === layer.clip && !layer.done && rootMotion === layer.rootMotion) return;
    layer.rootMotion = rootMotion;
    layer.blend = blend;
    // The body's first clip has nothing to blend from.
    this.#start(layer, clip, layer.bone === undefined && layer.clip === undefined ? 0 : blend);
  }

  release(layer: Layer, blend = BLEND_SECONDS): void {
    if (this.#follow() && layer.clip !== undefined) this.#start(layer, undefined, blend);
  }

  addLayer(bone: string): Layer {
    const known = this.#layers.find((layer) => layer.bone === bone);
    if (known) return known;
    this.#figure.needBone('animate', bone);
    const layer = Object.assign(new Layer(), { bone });
    this.#follow();
    this.#rebind(layer);
    this.#layers.push(layer);
    return layer;
  }

  listen(clip: string, time: ClipEvent['time'], listener: () => void): () => void {
    this.#follow();
    const { seconds } = this.#needClip(clip);
    if (time !== 'end' && !(time >= 0 && time <= seconds)) {
      const problem = `clip "${clip}" lasts ${Number(seconds.toFixed(3))} s, so it never reaches ${time}.`;
      throw new InputError('animate', `${problem} Give a time in seconds, or "end".`);
    }
    const event = { time, listener };
    const events = this.#events;
    const order = ({ time }: ClipEvent) => (time === 'end' ? seconds : time);
    events.set(
      clip,
      [...(events.get(clip) ?? []), event].sort((a, b) => order(a) - order(b)),
    );
    return () => {
      events.set(clip, events.get(clip)?.filter((other) => other !== event) ?? []);
    };
  }

  write(pose: Float64Array, afresh: boolean): boolean {
    this.#follow();
    let changed = afresh;
    for (let index = 0; index < this.#layers.length; index++) changed ||= this.#layers[index].changed;
    if (changed) this.#mix(pose, this.#layers.length);
    return changed;
  }

  bounds(): Box | undefined {
    this.#follow();
    for (let index = 0; index < this.#layers.length; index++) {
      const { blending, motion } = this.#layers[index];
      if (blending || (index > 0 && motion)) return undefined;
    }
    return this.body.motion?.bounds;
  }

  #needClip(clip: string): Motion {
    const motion = this.#motions.get(clip);
    if (!motion) throw lacks('animate', this.#figure.thing, 'clip', clip, this.clips);
    return motion;
  }

  #motionFor({ rootMotion }: Layer, clip: string | undefined): Motion | undefined {
    const motion = clip === undefined ? undefined : this.#motions.get(clip);
    return motion && rootMotion ? inPlace(motion) : motion;
  }

  #follow(): Skeleton | undefined {
    const skeleton = this.#figure.follow();
    const { pack } = this.#game;
    if (skeleton === this.#skeleton && pack === this.#pack) return skeleton;
    this.#skeleton = skeleton;
    this.#pack = pack;
    this.#motions = skeleton ? motionsOf(skeleton, pack) : new Map();
    this.clips = [...this.#motions.keys()];
    this.#scratch = skeleton?.rest.slice() ?? new Float64Array();
    for (const layer of this.#layers) this.#rebind(layer);
    return skeleton;
  }

  #rebind(layer: Layer): void {
    const skeleton = this.#skeleton;
    const top = layer.bone === undefined ? -1 : skeleton?.bones.get(layer.bone);
    const nodes =
      skeleton && top !== undefined ? nodesUnder(skeleton.rig, top).filter((node) => node >= 0) : [];
    layer.rebind(this.#motionFor(layer, layer.clip), nodes);
  }

  /** The pose that the first `count` layers make. */
  #mix(pose: Float64Array, count: number): Float64Array {
    if (!this.body.motion) pose.set(this.#skeleton?.rest ?? []);
    this.body.apply(pose);
    for (let index = 1; index < count; index++) this.#layers[index].apply(pose, this.#scratch);
    return pose;
  }

  #start(layer: Layer, clip: string | undefined, blend: number): void {
    const before = blend > 0 ? this.#mix(this.#scratch.slice(), this.#layers.indexOf(layer) + 1) : undefined;
    layer.start(clip, this.#motionFor(layer, clip), before, blend);
    this.#figure.updateBounds();
  }

  #step(seconds: number): void {
    this.#follow();
    this.#seconds = seconds;
    for (let index = 0; index < this.#layers.length; index++) {
      const layer = this.#layers[index];
      this.#stepping = layer;
      layer.advance(seconds, this.#passed);
      if (index > 0 && layer.done && !layer.hold) this.release(layer, layer.blend);
    }
    this.#figure.updateBounds();
  }

  readonly #passed = (from: number, to: number, arrived: boolean): void => {
    const layer = this.#stepping;
    const { motion, serial, speed } = layer;
    if (motion instanceof InPlace && from !== to)
      carry(this.#game, this.#figure.thing, motion, from, to, this.#seconds);
    const events = this.#events.get(layer.clip);
    if (!events) return;
    // "end" comes last whichever way it plays. A listener that plays another clip ends this one there.
    for (let turn = 0; turn < events.length * 2 && layer.serial === serial; turn++) {
      const index = turn % events.length;
      const { time, listener } = events[speed < 0 ? events.length - 1 - index : index];
      if ((time === 'end') !== turn >= events.length) continue;
      const at = time === 'end' ? (speed < 0 ? 0 : (motion?.seconds ?? 0)) : time;
      if (at === from ? arrived : at >= Math.min(from, to) && at <= Math.max(from, to)) listener();
    }
  };
}
