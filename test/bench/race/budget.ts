/** The scenes of `budget.test.ts`, inside its page. */
import { boxFaces, handGeometry, handPack, handTexture, rgb15, wall } from '../../support/hand-pack.ts';
import { mazeCentre } from '../../support/maze.ts';
import { countDraws } from './clock.ts';
import { open } from './enfilade.ts';
import { SCREENS } from './entrant.ts';
import { MAZES, mazePack } from './mazes.ts';
import { mazeRoute } from './route.ts';

const MAZE = MAZES['maze-100'];
const pack = mazePack(MAZE);

/** Thirty-six crates on each room's floor. */
const crates = () =>
  Array.from({ length: MAZE.rooms * 36 }, (_, crate) => {
    const [x, y, z] = mazeCentre(MAZE.rooms, Math.floor(crate / 36));
    return { position: [x + (crate % 6) - 2.5, y, z + (Math.floor(crate / 6) % 6) - 2.5] };
  });

export async function countMaze({ screen, props }) {
  // The size of a headset's picture changes nothing that is counted.
  const entrant = await open(pack, { ...SCREENS[screen], width: 40, height: 44 });
  if (props) entrant.game.props.add(handGeometry(boxFaces([-0.2, 0, -0.2], [0.2, 0.8, 0.2])), crates());
  const counts = mazeRoute(MAZE.rooms).map(([pose]) => countDraws(entrant, pose));
  entrant.destroy();
  return counts;
}

export async function countMaterials(count: number) {
  const kinds = [{}, { masked: true }, { sky: true }, ...[0, 1, 2, 3].map((blend) => ({ blend }))];
  const names = Array.from({ length: count }, (_, index) => `texture${index}`);
  const faces = names.map((texture, index) => ({
    corners: wall(-0.1, -0.1, 0.1, 0.1, -1 - index / 10),
    material: { texture, doubleSided: index % 2 > 0, ...kinds[index % kinds.length] },
  }));
  const textures = Object.fromEntries(
    names.map((name) => [name, handTexture(4, 4, 4, (x) => rgb15(9, 9, 9, x & 1))]),
  );
  const entrant = await open(handPack({ faces, textures }), SCREENS.flat);
  const counts = countDraws(entrant, [0, 0, 0, 0, 0]);
  entrant.destroy();
  return counts;
}
