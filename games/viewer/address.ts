/**
 * Keeps the view in the URL, so that a reload or a link shows the same thing:
 * `?pack=URL&pose=x,y,z,yaw,pitch&options=JSON&camera=above&show=rooms,portals&fly`.
 */
import { InputError, type Pose } from 'enfilade/pack';
import { chosenCull } from './cameras.ts';
import { button } from './element.ts';
import { isTree } from './options-panel.ts';
import { CAMERAS, LAYERS, STARTING_VALUES, type Values } from './switches.ts';
import type { Viewer } from './viewer.ts';

/** Safari refuses more than 100 changes of the URL in 30 seconds. */
const WRITE_MS = 400;

/** The parts of `now` that differ from `usual`, or undefined when none does. */
function changesFrom(usual: unknown, now: unknown): unknown {
  if (!isTree(usual) || !isTree(now)) return JSON.stringify(usual) === JSON.stringify(now) ? undefined : now;
  const changed = Object.keys(now)
    .map((key) => [key, changesFrom(usual[key], now[key])])
    .filter(([, change]) => change !== undefined);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

function parsePose(text: string): Pose {
  const pose = text.split(',').map((part) => (part.trim() ? Number(part) : Number.NaN));
  if (pose.length === 5 && pose.every(Number.isFinite)) return pose as Pose;
  throw new InputError('?pose=', `"${text}" is not five numbers. Give x,y,z,yaw,pitch.`);
}

function parseOptions(text: string): object {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(
      '?options=',
      'this is not JSON. Give an object, such as {"cull":{"strategy":"none"}}.',
    );
  }
}

const shownLayers = (values: Values): string => LAYERS.filter((layer) => values[layer]).join();

/** Returns the packs that the URL names, and a function that applies the rest once a level is open. */
export function addAddress(viewer: Viewer): { packs: string[]; restore(): void } {
  const { game, page, switches, library } = viewer;
  const asked = new URLSearchParams(location.search);
  const usual = game.options;

  const droppedName = () => (library.packs[0].url ? undefined : library.packs[0].name);

  function write(): void {
    const query = new URLSearchParams(location.search);
    const { values } = switches;
    const options = changesFrom(usual, { ...game.options, cull: chosenCull(viewer) });
    const wanted = {
      dropped: droppedName(),
      pose: game.player.pose.map((value, at) => Number(value.toFixed(at < 3 ? 3 : 2))).join(),
      options: options && JSON.stringify(options),
      camera: values.camera === STARTING_VALUES.camera ? undefined : values.camera,
      show: shownLayers(values) === shownLayers(STARTING_VALUES) ? undefined : shownLayers(values),
      fly: values.fly ? '1' : undefined,
    };
    for (const [key, value] of Object.entries(wanted)) {
      if (typeof value === 'string') query.set(key, value);
      else query.delete(key);
    }
    if (wanted.dropped) query.delete('pack');
    const search = `?${query}`.replace(/%2C|%3A|%2F/g, decodeURIComponent);
    if (search !== location.search) history.replaceState(history.state, '', search + location.hash);
  }

  const copy = button('Copy link', async () => {
    if (library.packs.length > 0) write();
    try {
      await navigator.clipboard.writeText(location.href);
      copy.textContent = 'Copied';
      setTimeout(() => copy.replaceChildren('Copy link'), 1200);
    } catch {
      page.showError('The browser refused to copy. The address bar holds the same link.');
    }
  });
  copy.title = 'A link to this pose and these options';
  copy.className = 'spare';
  page.actions.prepend(copy);

  function restore(): void {
    const faults: string[] = [];
    const apply = (key: string, action: (text: string) => void) => {
      try {
        const text = asked.get(key);
        if (text !== null) action(text);
      } catch (error) {
        faults.push((error as Error).message);
      }
    };
    // A pose in a level that was dropped waits for the same one to be dropped again.
    if (asked.has('dropped') && asked.get('dropped') !== droppedName()) asked.delete('pose');
    apply('pose', (text) => Object.assign(game.player, { pose: parsePose(text) }));
    apply('options', (text) => game.setOptions(parseOptions(text)));
    apply('fly', () => switches.set({ fly: true }));
    apply('camera', (text) => switches.set({ camera: CAMERAS.find((name) => name === text) ?? 'eye' }));
    apply('show', (text) => {
      for (const layer of LAYERS) switches.set({ [layer]: text.split(',').includes(layer) });
    });
    if (faults.length > 0) page.showError(faults.join('\n'));
    setInterval(write, WRITE_MS);
  }

  return { packs: asked.getAll('pack'), restore };
}
