/** Sound and music from the pack. Sounds in the level travel through portals, and shut doors muffle them. */

import { same } from '../../../formats/pack/changes.ts';
import { needName } from '../../../formats/pack/nearest.ts';
import { numberOf } from '../../../formats/pack/properties.ts';
import type { SoundFile } from '../../../formats/pack/types.ts';
import type { Game, Plugin } from '../../core/index.ts';
import { showMessage } from '../../core/index.ts';
import { needGame } from '../refusals.ts';
import { type Output, openOutput } from './output.ts';
import { LiveVoice, type Voice, type VoiceSettings } from './voice.ts';

/** The plugin that `sound` returns, with the calls that play sounds and music. */
export interface Sound extends Plugin {
  /** Each from 0 to 1. Change them at any time. */
  readonly volume: { master: number; effects: number; music: number };
  /** All that is playing, music included. */
  readonly voices: readonly Voice[];
  /** A sound that does not loop is dropped while the browser still holds audio back. */
  play(name: string, settings?: VoiceSettings): Voice;
  /** Fades from the present music to a loop of this, or to silence. The same name goes on undisturbed. */
  music(name: string | null, fadeSeconds?: number): void;
}

/** Seconds between searches for each sound's route. */
const REROUTE = 0.1;

/**
 * A plugin that plays music, and sounds that travel through the portals. An entity of class `ambient_sound`
 * loops its `sound`, with an optional `volume` and `range`.
 */
export function sound(): Sound {
  const volume = { master: 1, effects: 1, music: 1 };
  const voices: LiveVoice[] = [];
  const buffers = new WeakMap<SoundFile, Promise<AudioBuffer | undefined>>();
  let live: { game: Game; output: Output; effects: GainNode; music: GainNode } | undefined;
  let tune: Voice | undefined;
  let tuneFile: SoundFile | undefined;
  const attached = () => needGame('sound', live);

  function decode(name: string): Promise<AudioBuffer | undefined> {
    const { game, output } = attached();
    const file = game.pack.sounds.get(name) as SoundFile;
    const decoding =
      buffers.get(file) ??
      // Decoding takes the buffer away, so it gets a copy.
      output.context.decodeAudioData(new Uint8Array(file.bytes).buffer).catch(() => {
        const text = `sounds/${name}.${file.format}: this browser cannot play it. Save it again as a WAV or an MP3.`;
        if (live) showMessage(game.canvas, text, { Close: () => {} });
        return undefined;
      });
    buffers.set(file, decoding);
    return decoding;
  }

  function start(name: string, settings: VoiceSettings, bus: 'effects' | 'music', fadeSeconds = 0): Voice {
    const { game, output, [bus]: node } = attached();
    needName('sound', name, game.pack.sounds);
    const voice = new LiveVoice(name, settings, node, fadeSeconds);
    voices.push(voice);
    void decode(name).then((buffer) => {
      // Held back, a short sound would play late, all at once with every other.
      if (buffer && live && (voice.loop || output.context.state === 'running')) voice.start(buffer, game);
      else voice.stop();
    });
    return voice;
  }

  function playMusic(name: string | null, fadeSeconds: number): void {
    tune?.stop(fadeSeconds);
    tune = name === null ? undefined : start(name, { loop: true }, 'music', fadeSeconds);
    tuneFile = tune && attached().game.pack.sounds.get(tune.name);
  }

  function startLevel(game: Game): void {
    // A mod may have replaced the music that is playing.
    const file = tune?.playing && game.pack.sounds.get(tune.name);
    if (tune && file && !same(file, tuneFile)) playMusic(tune.name, 0.5);
    // Short sounds are decoded ahead, so that the first footstep is on time. Music waits until it is wanted.
    for (const [name, { bytes }] of game.pack.sounds) if (bytes.length < 2 ** 18) void decode(name);
    for (const { class: kind, position, properties } of game.pack.entities) {
      const name = String(properties.sound).toLowerCase();
      if (kind !== 'ambient_sound' || !game.pack.sounds.has(name)) continue;
      const settings = { volume: numberOf(properties.volume, 1), range: numberOf(properties.range, 20) };
      start(name, { ...settings, at: position, loop: true }, 'effects');
    }
  }

  const plugin: Plugin = (game) => {
    const output = openOutput(game);
    const [effects, music] = [0, 1].map(() => new GainNode(output.context));
    for (const bus of [effects, music]) bus.connect(output.context.destination);
    live = { game, output, effects, music };
    let waited = 0;

    game.on('level', () => startLevel(game));
    game.on('unload', () => {
      for (const voice of voices) if (voice.at) voice.stop();
    });
    game.on('frame', (seconds) => {
      waited += seconds;
      const reroute = waited >= REROUTE;
      if (reroute) waited = 0;
      if (reroute && (game.input.device === 'gamepad' || game.input.device === 'xr')) output.wake();
      effects.gain.value = volume.master * volume.effects;
      music.gain.value = volume.master * volume.music;
      for (let i = voices.length - 1; i >= 0; i--) {
        if (voices[i].playing) voices[i].update(game, reroute);
        else voices.splice(i, 1);
      }
    });
    return () => {
      for (const voice of voices.splice(0)) voice.stop();
      live = tune = undefined;
      output.close();
    };
  };

  return Object.assign(plugin, {
    volume,
    voices,
    play: (name: string, settings: VoiceSettings = {}) => start(name, settings, 'effects'),
    music(name: string | null, fadeSeconds = 1) {
      if (!tune?.playing || tune.name !== name) playMusic(name, fadeSeconds);
    },
  });
}
