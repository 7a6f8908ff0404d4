/** One clip's place in time, and the blend into it. An animator has one for the whole body, and one for each layer. */
import type { Motion } from './motion.ts';
import { mixPoses } from './pose.ts';

/** Hears that a playhead went from one time to another. `arrived` is true when it was just put at `from`. */
export type OnPassed = (from: number, to: number, arrived: boolean) => void;

export class Playhead {
  clip: string | undefined;
  time = 0;
  speed = 1;
  done = false;
  looping = true;
  motion: Motion | undefined;
  /** The nodes that it moves. */
  nodes: number[] = [];
  /** Goes up with each clip, so that a step can tell that a listener started another. */
  serial = 0;

  #arrived = false;
  /** The pose that it blends from, how much of that is left, and how much goes each second. */
  #before: Float64Array | undefined;
  #left = 0;
  #fading = 0;
  #posedAt = NaN;

  get blending(): boolean {
    return this.#left > 0;
  }

  /** Whether `apply` would give another pose than it last did. */
  get changed(): boolean {
    return this.#posedAt !== this.time;
  }

  /** With no clip it lets go of its nodes. */
  start(
    clip: string | undefined,
    motion: Motion | undefined,
    before: Float64Array | undefined,
    blend: number,
  ): void {
    this.clip = clip;
    this.motion = motion;
    this.time = this.speed < 0 ? (motion?.seconds ?? 0) : 0;
    this.done &&= !motion;
    this.serial++;
    this.#arrived = true;
    this.#before = before;
    this.#left = before ? 1 : 0;
    this.#fading = 1 / blend;
    this.#posedAt = NaN;
  }

  /** Goes on at the same time, on another model. */
  rebind(motion: Motion | undefined, nodes: number[]): void {
    this.motion = motion;
    this.nodes = nodes;
    this.#left = 0;
    this.#posedAt = NaN;
  }

  advance(seconds: number, onPassed: OnPassed): void {
    if (this.#left > 0) {
      this.#left -= seconds * this.#fading;
      this.#posedAt = NaN;
    }
    if (!this.motion) return;
    const { serial, looping } = this;
    const length = this.motion.seconds;
    const edge = this.speed < 0 ? 0 : length;
    let ahead = seconds * this.speed;
    if (looping && (this.time < 0 || this.time > length))
      this.time = ((this.time % length) + length) % length || 0;
    for (;;) {
      const from = Math.max(0, Math.min(length, this.time));
      const to = Math.max(0, Math.min(length, from + ahead));
      const arrived = this.#arrived;
      this.time = to;
      this.done = !looping && to === edge;
      this.#arrived = false;
      onPassed(from, to, arrived);
      if (!looping || to !== edge || !length || this.serial !== serial || this.time !== to) return;
      // What is left of the step is spent on the next lap.
      ahead = (from + ahead - to) % length;
      this.time = length - edge;
      this.#arrived = true;
    }
  }

  /** Puts its clip on its nodes of `pose`. `scratch` is a pose to work in, which the whole body does without. */
  apply(pose: Float64Array, scratch?: Float64Array): void {
    this.#posedAt = this.time;
    this.motion?.sample(this.time, scratch ?? pose);
    if (this.motion && scratch) mixPoses(pose, scratch, 1, this.nodes);
    if (this.#before && this.#left > 0) mixPoses(pose, this.#before, this.#left, this.nodes);
  }
}
