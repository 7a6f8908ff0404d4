/**
 * Puts the viewer together. Each part is a function of one `Viewer`, and adds its own controls: to add a
 * panel, write such a function and list it in `PARTS`.
 */
import { createGame, type Game, lifts, mirrors, quakeEntities, warps } from 'enfilade';
import { addAddress } from './address.ts';
import { addCameras } from './cameras.ts';
import { addDropping } from './dropping.ts';
import { followFeed } from './feed.ts';
import { addFigures } from './figures.ts';
import { addHints } from './hints.ts';
import { createLibrary, type Library } from './library.ts';
import { addMap } from './map.ts';
import { addOptions } from './options-panel.ts';
import { addOverlays } from './overlays.ts';
import { createPage, type Page } from './page.ts';
import { addProps } from './props.ts';
import { addReport } from './report.ts';
import { createSwitches, type Switches } from './switches.ts';
import { addTouchTools } from './touch-tools.ts';

export interface Viewer {
  game: Game;
  page: Page;
  switches: Switches;
  /** The packs that are open, and the way to open others. */
  library: Library;
}

export interface ViewerConfig {
  /** The element to fill. Without one, the viewer takes the window and its URL. */
  parent?: Element;
  packs: string[];
  /** The URL of a stream that reports each new bake. */
  feed?: string;
}

/** In the order of their panels. */
const PARTS: ((viewer: Viewer) => void)[] = [
  addCameras,
  addReport,
  addMap,
  addFigures,
  addProps,
  addOverlays,
  addOptions,
  addDropping,
  addHints,
  addTouchTools,
];

export async function startViewer({ parent, packs, feed }: ViewerConfig): Promise<void> {
  const page = createPage(parent);
  let game: Game;
  try {
    game = await createGame({
      canvas: page.canvas,
      packs: [],
      messages: false,
      use: [quakeEntities(), lifts(), mirrors(), warps()],
    });
  } catch (error) {
    return page.showError(error);
  }
  const library = createLibrary(game, page);
  const viewer = { game, page, library, switches: createSwitches(game, page) };
  for (const addPart of PARTS) addPart(viewer);
  const address = parent ? undefined : addAddress(viewer);

  game.on('contextLost', () =>
    page.showProgress('The graphics context was lost. Waiting for it to come back'),
  );
  game.on('contextRestored', () => page.showProgress());
  const stopWaiting = library.onOpen(() => {
    stopWaiting();
    address?.restore();
    game.draw();
    game.start();
    Object.assign(window, { game });
  });

  const urls = address?.packs.length ? address.packs : packs;
  if (urls.length > 0) await library.openUrls(urls);
  else page.root.classList.add('empty');
  if (feed) followFeed(viewer, feed, urls);
}
