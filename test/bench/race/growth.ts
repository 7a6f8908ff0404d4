/** Whether a level's size shows in a frame's cost: Enfilade alone, on a small maze and a large one by turns. */
import type { Pack } from '../../../formats/pack/index.ts';
import { timeLeg, warmScript } from './clock.ts';
import * as enfilade from './enfilade.ts';
import { SCREENS } from './entrant.ts';
import { median } from './figures.ts';
import { close, timeCull } from './race.ts';
import type { Route } from './route.ts';

/** Milliseconds for each of the levels: its median frame, and its median cull. */
export async function timeGrowth(levels: { pack: Pack; route: Route }[], rounds: number) {
  const entrants = await Promise.all(levels.map(({ pack }) => enfilade.open(pack, SCREENS.flat)));
  for (const [at, { route }] of levels.entries()) await warmScript(entrants[at], route.flat());
  const times = levels.map(() => ({ frame: [], main: [], cull: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (let leg = 0; leg < levels[0].route.length; leg++) {
      for (const [at, { route }] of levels.entries()) {
        const kept = round ? times[at] : { frame: [], main: [], cull: [] };
        await timeLeg(entrants[at], route[leg], kept);
        kept.cull.push(timeCull(entrants[at], [route[leg]]));
      }
    }
  }
  entrants.forEach(close);
  return times.map(({ frame, cull }) => ({ frame: median(frame), cull: median(cull) }));
}
