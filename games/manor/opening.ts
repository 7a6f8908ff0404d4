/** The opening cutscene. Its cameras and the widow's path are in `opening.gltf`; here are its words and sounds. */
import {
  animate,
  type Cutscene,
  entityClass,
  type Game,
  type Light,
  type Painter,
  playCutscene,
  type Vec3,
} from 'enfilade';
import { enter, type Night } from './night.ts';

/** Seconds that the picture takes to come out of the dark, at the start and after the widow reaches the camera. */
const FADE_IN = 1.5;
const SIZE = 0.9;

/** The widow's double, who is seen only in the cutscene. */
export const apparition = entityClass('apparition', {}, ({ thing }) => {
  if (thing) thing.visible = false;
});

let film: Cutscene | undefined;
let subtitle = '';

/** Resolves when it is over. A mod's level may have none. */
export async function playOpening(game: Game, night: Night): Promise<void> {
  const { audio } = night;
  const widow = game.things.find(({ entity }) => entity?.class === 'apparition');
  if (!widow) return;
  const animator = animate(game, widow);
  const chill: Light = { position: [0, 0, 0], color: [0.25, 0.45, 0.7], range: 4 };
  const lightning: Light = { position: [-4, 12, 20], color: [0, 0, 0], range: 40 };
  /** Seconds since the lightning, and since the picture was last black. */
  const since = { flash: 9, dark: 0 };
  const sound = (name: string, skipping: boolean, volume: number, rate = 1) =>
    skipping || audio.play(name, { volume, rate });
  const say = (words: string) => {
    subtitle = words;
  };

  enter(night, 'opening');
  widow.visible = true;
  widow.scale.fill(SIZE);
  animator.play('drift', { blend: 0 });
  game.lights.push(chill, lightning);
  game.fade.amount = 1;

  film = playCutscene(game, 'Opening', {
    events: {
      house: () => say('Saltmarsh House has been shut up for eleven years.'),
      lightning(skipping) {
        since.flash = 0;
        sound('thunder', skipping, 0.8);
      },
      chapel: () => say(''),
      lamp: () => say('Its last mistress kept a lamp for a ship that never came.'),
      bell(skipping) {
        sound('toll', skipping, 0.6);
        say('They put it out.');
      },
      stair: () => say('She has gone to every light she sees, ever since.'),
      reach(skipping) {
        animator.play('reach', { blend: 0.5 });
        sound('wail', skipping, 0.6);
        say('');
      },
      gate(skipping) {
        since.dark = 0;
        sound('shut', skipping, 0.9, 0.7);
        say('You have until morning to list what is in it.');
      },
    },
  });
  const stopLighting = game.on('step', (seconds) => {
    since.flash += seconds;
    since.dark += seconds;
    // Two strokes, the second weaker.
    const glare =
      Math.exp(-since.flash * 9) + (since.flash > 0.35 ? 0.7 * Math.exp((0.35 - since.flash) * 4) : 0);
    lightning.color = [0.8, 0.95, 1.4].map((part) => part * glare) as Vec3;
    chill.position = [widow.position[0], widow.position[1] + 1.2, widow.position[2]];
    game.fade.amount = Math.max(0, 1 - since.dark / FADE_IN);
  });
  await film.ended;
  stopLighting();
  for (const light of [chill, lightning]) game.lights.splice(game.lights.indexOf(light), 1);
  game.fade.amount = 0;
  widow.visible = false;
  say('');
  enter(night, 'playing');
}

export const skipOpening = (): void => film?.skip();

export function drawOpening(paint: Painter, game: Game, { screen }: Night): void {
  const { width, height } = paint;
  const style = { color: '#e8dcc0', align: 'center', width: width - 24 } as const;
  const [, tall] = paint.measure(subtitle, style);
  paint.text(subtitle, width / 2, height - 6 - tall, style);
  const key = game.input.device === 'touch' ? 'Use' : screen.hint('use');
  paint.text(`${key}: Skip`, 6, 4, { color: '#6a6458' });
}
