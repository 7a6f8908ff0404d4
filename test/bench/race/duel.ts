/** The page of `against.ts`: this engine and another build of it take turns, leg by leg. */
import { timeLeg, warmScript } from './clock.ts';
import { open } from './enfilade.ts';
import { SCREENS } from './entrant.ts';
import { median } from './figures.ts';
import { shoot, toUrl } from './pictures.ts';

const STEREO_POSES = 8;

export async function duel({ route, screen, rounds, flashlight }) {
  const other = await import(/* @vite-ignore */ new URL('other.js', location.href).href);
  const bytes = new Uint8Array(await (await fetch('level')).arrayBuffer());
  const flat = screen === 'flat';
  const entrants = [];
  for (const start of [open, other.open])
    entrants.push(await start(bytes, SCREENS[screen], { props: { hzb: flat } }));
  if (flashlight) entrants[0].game.flashlight = { color: [1, 1, 0.9], range: 12, angle: 25 };
  const spaced = route.filter((_, leg) => leg % Math.ceil(route.length / STEREO_POSES) === 0);
  const legs = flat ? route : spaced.map((leg) => leg.slice(0, 1));

  // Within one task no occlusion result lands, so both draw every prop.
  const worst = { differing: -1, pictures: [] };
  let differing = 0;
  let pixels = 0;
  for (const pose of legs.flat()) {
    const pictures = entrants.map((entrant) => shoot(entrant, pose));
    const [ours, theirs] = pictures.map(({ data }) => new Uint32Array(data.buffer));
    let count = 0;
    for (let at = 0; at < ours.length; at++) if (ours[at] !== theirs[at]) count++;
    if (count > worst.differing) Object.assign(worst, { differing: count, pictures });
    differing += count;
    pixels += ours.length;
  }

  const times = entrants.map(() => ({ frame: [], main: [] }));
  for (const entrant of rounds ? entrants : []) await warmScript(entrant, legs.flat());
  for (let round = 0; round < rounds; round++) {
    for (const [index, leg] of legs.entries()) {
      for (const turn of [0, 1]) {
        const side = (turn + index + round) % 2;
        await timeLeg(entrants[side], leg, times[side]);
      }
    }
  }
  const [frame, main] = ['frame', 'main'].map((key) => ({
    ours: median(times[0][key]) ?? 0,
    theirs: median(times[1][key]) ?? 0,
    ratio: median(times[0][key].map((time, at) => time / times[1][key][at])) ?? 0,
  }));
  return { differing, pixels, frame, main, pictures: worst.pictures.map(toUrl) };
}
