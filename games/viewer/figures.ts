/** The panel of live figures: what the last frame drew, beside what the level holds. */
import { sightsOf } from '../../engine/debug/index.ts';
import { element } from './element.ts';
import type { Viewer } from './viewer.ts';

/** Figures that change faster than this cannot be read. */
const REFRESH_MS = 200;

const count = (value: number): string => value.toLocaleString('en');

/** Adds a row to a list of figures. Returns the function that sets its text, and its bar from 0 to 1. */
export function addFigure(
  list: HTMLElement,
  name: string,
  title = '',
): (text: string, share?: number) => void {
  const value = element('dd');
  const row = list.appendChild(element('div', { title }, element('dt', {}, name), value));
  return (text, share) => {
    if (value.textContent !== text) value.textContent = text;
    row.style.setProperty('--share', `${Math.min(1, share ?? 0) * 100}%`);
  };
}

export function addFigures({ game, page }: Viewer): void {
  const list = element('dl');
  page.addPanel('This frame', list);
  const rooms = addFigure(list, 'Rooms', 'Drawn, of all in the level');
  const triangles = addFigure(list, 'Triangles', "Drawn, with doors and props, of the level's own");
  const strategy = addFigure(list, 'Culling', 'The strategy that ran. Outside all rooms it is the frustum');
  const work = addFigure(list, 'Draw calls');
  const rate = addFigure(list, 'Frame rate');
  const place = addFigure(list, 'You are in');

  let [since, frames] = [0, 0];
  game.on('level', () => {
    since = frames = 0;
  });
  game.on('drawn', () => {
    frames++;
    const now = performance.now();
    const { stats, pack } = game;
    if (!pack.level || (since && now - since < REFRESH_MS)) return;
    const [allRooms, allTriangles] = [pack.level.rooms.length, pack.level.indices.length / 3];
    const tests = sightsOf(game)[0]?.visible.portalVisits;
    rooms(`${count(stats.rooms.length)} of ${count(allRooms)}`, stats.rooms.length / allRooms);
    // Props can outnumber the level, and more than all of it would read as a fault.
    if (stats.triangles > allTriangles) triangles(count(stats.triangles));
    else
      triangles(`${count(stats.triangles)} of ${count(allTriangles)}`, stats.triangles / (allTriangles || 1));
    strategy(
      tests ? `${stats.strategy}, ${count(tests)} portal test${tests === 1 ? '' : 's'}` : stats.strategy,
    );
    work(stats.props ? `${stats.drawCalls}, with ${count(stats.props)} props` : String(stats.drawCalls));
    rate(since ? `${Math.round((frames * 1000) / (now - since))} fps` : '');
    const [x, y, z] = game.player.pose;
    place(game.roomAt([x, y, z])?.name ?? 'no room');
    [since, frames] = [now, 0];
  });
}
