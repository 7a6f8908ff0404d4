/** One playing sound: its source, a filter for doors, a panner and a gain. */
import type { Vec3 } from '../../../cull/index.ts';
import { RADIANS } from '../../../formats/geometry/in-place.ts';
import type { Game } from '../../core/index.ts';
import { findSoundPath, type SoundPath } from './route.ts';

/** Where and how a sound plays. */
export interface VoiceSettings {
  /** Where it sounds from: a point, or something that moves, such as a thing. Without, it is in the ears. */
  at?: Vec3 | { position: Vec3 };
  loop?: boolean;
  /** 1 by default. */
  volume?: number;
  /** Speed and pitch; 1 by default. */
  rate?: number;
  /** Metres of travel at which it has faded to nothing; 20 by default. */
  range?: number;
}

/** One sound that is playing. `at`, `volume`, `rate` and `range` may be changed while it plays. */
export interface Voice extends VoiceSettings {
  readonly name: string;
  readonly playing: boolean;
  /** How much of it reaches the listener through the level, from 0 to 1. */
  readonly heard: number;
  stop(fadeSeconds?: number): void;
}

/** What one shut door lets through, and the pitch in hertz above which it lets through little. */
const DOOR_GAIN = 0.45;
const DOOR_CUTOFF = 700;
/** The head dulls a sound from straight behind to this share of the full range. */
const BEHIND_CUTOFF = 0.3;
/** Seconds over which changes are smoothed, so that they do not click. */
const GLIDE = 0.03;
/** Lifts a source that is at something's feet clear of the floor and into its room, in metres. */
const LIFT = 0.1;

export class LiveVoice implements Voice {
  at: VoiceSettings['at'];
  loop = false;
  volume = 1;
  rate = 1;
  range = 20;
  playing = true;
  heard = 1;
  readonly name: string;
  #route: SoundPath | undefined;
  readonly #context: AudioContext;
  readonly #source: AudioBufferSourceNode;
  readonly #filter: BiquadFilterNode;
  readonly #panner: StereoPannerNode;
  readonly #gain: GainNode;
  readonly #fade: GainNode;
  #started = false;

  constructor(name: string, settings: VoiceSettings, bus: AudioNode, fadeSeconds = 0) {
    const context = bus.context as AudioContext;
    for (const [key, value] of Object.entries(settings))
      if (value !== undefined) Object.assign(this, { [key]: value });
    this.name = name;
    this.#context = context;
    this.#source = new AudioBufferSourceNode(context, { loop: this.loop });
    this.#filter = new BiquadFilterNode(context, { frequency: context.sampleRate / 2 });
    this.#panner = new StereoPannerNode(context);
    this.#gain = new GainNode(context);
    this.#fade = new GainNode(context, { gain: fadeSeconds ? 0 : 1 });
    if (fadeSeconds) this.#fade.gain.setTargetAtTime(1, context.currentTime, fadeSeconds / 4);
    this.#source
      .connect(this.#filter)
      .connect(this.#panner)
      .connect(this.#gain)
      .connect(this.#fade)
      .connect(bus);
    this.#source.onended = () => this.#end();
  }

  start(buffer: AudioBuffer, game: Game): void {
    if (!this.playing) return;
    this.update(game, true);
    this.#source.buffer = buffer;
    this.#source.start();
    this.#started = true;
  }

  stop(fadeSeconds = 0.02): void {
    if (!this.playing) return;
    this.playing = false;
    if (!this.#started) {
      this.#end();
      return;
    }
    const now = this.#context.currentTime;
    this.#fade.gain.setTargetAtTime(0, now, fadeSeconds / 4);
    this.#source.stop(now + fadeSeconds);
  }

  /** Follows the listener's head. The route through the level is found again only with `reroute`. */
  update(game: Game, reroute: boolean): void {
    const [x, y, z, yaw] = game.camera.pose;
    let pan = 0;
    let cutoff = this.#context.sampleRate / 2;
    this.heard = 1;
    if (this.at) {
      const source = Array.isArray(this.at) ? this.at : this.at.position;
      if (reroute) {
        this.#route = findSoundPath(game, [x, y, z], [source[0], source[1] + LIFT, source[2]], this.range);
      }
      const { length, doors, from } = this.#route ?? { length: this.range, doors: 0, from: source };
      const [sin, cos] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS)];
      // Within a metre it surrounds the head, so the pan does not flip as one walks through it.
      const apart = Math.max(1, Math.hypot(from[0] - x, from[1] - y, from[2] - z));
      const behind = Math.max(0, ((from[0] - x) * sin + (from[2] - z) * cos) / apart);
      pan = (0.9 * ((from[0] - x) * cos - (from[2] - z) * sin)) / apart;
      cutoff = doors ? DOOR_CUTOFF / doors : cutoff * BEHIND_CUTOFF ** behind;
      this.heard = Math.max(0, 1 - length / this.range || 0) ** 2 * DOOR_GAIN ** doors;
    }
    this.#set(this.#gain.gain, this.volume * this.heard);
    this.#set(this.#panner.pan, pan);
    this.#set(this.#filter.frequency, cutoff);
    this.#set(this.#source.playbackRate, this.rate);
  }

  #set(parameter: AudioParam, value: number): void {
    if (!Number.isFinite(value)) return;
    if (!this.#started) parameter.value = value;
    // While the context is suspended its clock stands still, and scheduled changes would only pile up.
    else if (this.#context.state === 'running' && Math.abs(parameter.value - value) > 1e-3) {
      parameter.setTargetAtTime(value, this.#context.currentTime, GLIDE);
    }
  }

  #end(): void {
    this.playing = false;
    this.#fade.disconnect();
  }
}
