/** Freezing the culling: the rooms that the eye sees stay as they are, while the player flies off to look at them. */
import type { Pose } from 'enfilade/pack';
import { switchesOf } from '../../engine/debug/index.ts';
import { element } from './element.ts';
import type { Viewer } from './viewer.ts';

/** Returns its button. */
export function addFreezing({ game, switches, library }: Viewer): HTMLButtonElement {
  /** Culls one frame from that pose, through the eye whichever camera is chosen, and keeps the result. */
  function cullFrom(frozenAt: Pose): void {
    const { rig, camera, player } = game;
    const [pose, near]: [Pose, number | null] = [[...player.pose], camera.near];
    switchesOf(game).frozen = false;
    game.rig = undefined;
    camera.near = null;
    player.pose = [...frozenAt];
    game.draw();
    switchesOf(game).frozen = true;
    game.rig = rig;
    camera.near = near;
    player.pose = pose;
    game.draw();
  }

  let flewBefore = false;
  switches.watch('frozenAt', (frozenAt) => {
    if (frozenAt) cullFrom(frozenAt);
    else switchesOf(game).frozen = false;
  });

  function toggle(): void {
    const { frozenAt, fly } = switches.values;
    if (frozenAt) {
      game.player.pose = [...frozenAt];
      switches.set({ frozenAt: undefined, fly: flewBefore });
    } else {
      flewBefore = fly;
      switches.set({ frozenAt: [...game.player.pose], fly: true });
    }
  }

  // A new bake of the same level is frozen afresh. Another level starts unfrozen.
  game.on('level', (_, { keepPlace }) => {
    if (!keepPlace && switches.values.frozenAt) switches.set({ frozenAt: undefined, fly: flewBefore });
  });
  library.onOpen(() => switches.values.frozenAt && cullFrom(switches.values.frozenAt));

  switches.onKey('KeyX', toggle);
  const title = 'Keep what the eye sees now, and fly away to look at it';
  const made = element('button', { type: 'button', className: 'wide', onclick: toggle, title });
  made.append('Freeze culling', element('kbd', {}, 'X'));
  switches.watch('frozenAt', (frozenAt) => {
    made.ariaPressed = String(frozenAt !== undefined);
  });
  return made;
}
