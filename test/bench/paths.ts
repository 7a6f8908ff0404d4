/** What finding a way costs: `npm run bench -- paths`. Times are CPU time, in the sample game. */
import { chase } from '../../engine/kit/paths/chase.ts';
import { findPath } from '../../engine/kit/paths/search.ts';
import { bakeLevel } from '../../formats/baker.ts';
import { diskFiles } from '../../formats/cli/sources.ts';
import { playOn } from '../support/play.ts';

function milliseconds(work: () => void) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const { pack } = await bakeLevel('games/manor/manor.map', diskFiles());
const haunts = pack.entities.filter((entity) => entity.class === 'haunt').map(({ position }) => position);

function openHouse() {
  const game = playOn(pack);
  for (const door of game.doors) door.locked = false;
  game.step();
  return game;
}

// The first round warms the compiler.
for (const print of [() => {}, console.log]) {
  const searched = openHouse();
  const cellar = haunts.reduce((lowest, place) => (place[1] < lowest[1] ? place : lowest));
  const ends = [
    haunts.find((place) => searched.roomAt(place.with(1, place[1] + 1))?.name === 'bedroom'),
    cellar,
  ];
  for (const when of ['first', 'again']) {
    const time = milliseconds(() => {
      if (!findPath(searched, ends[0], ends[1])) throw new Error('There is no path.');
    });
    print(`findPath from the bedroom to the wine cellar, ${when}: ${time.toFixed(1)} ms`);
  }

  const game = openHouse();
  const legs = chase(game, game.addCharacter({ position: [...haunts[0]] }), undefined, { speed: 3 });
  const steps = [];
  for (const position of haunts.slice(1)) {
    legs.target = { position };
    while (legs.state !== 'arrived') {
      if (steps.push(milliseconds(() => game.step())) > 100_000) throw new Error('The chaser never arrived.');
    }
  }
  steps.sort((a, b) => a - b);
  const at = (share: number) => steps[Math.floor(steps.length * share)].toFixed(2);
  print(`a step with a chaser, of ${steps.length}: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms`);
}
