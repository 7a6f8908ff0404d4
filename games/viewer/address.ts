/**
 * Keeps the view in the URL, so that a reload or a link shows the same thing:
 * `?pack=URL&pose=x,y,z,yaw,pitch&options=JSON&camera=above&height=30&show=rooms,portals&fly&frozen=POSE`.
 */
import { InputError, type Pose } from 'enfilade/pack';
import { chosenCull, zoomAbove } from './cameras.ts';
import { button } from './element.ts';
import { isTree } from './options-panel.ts';
import { isInRoom, respawn } from './place.ts';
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

const poseText = (pose: Pose): string =>
  pose.map((value, at) => Number(value.toFixed(at < 3 ? 3 : 2))).join();

function parsePose(key: string, text: string): Pose {
  const pose = text.split(',').map((part) => (part.trim() ? Number(part) : Number.NaN));
  if (pose.length === 5 && pose.every(Number.isFinite)) return pose as Pose;
  throw new InputError(`?${key}=`, `"${text}" is not five numbers. Give x,y,z,yaw,pitch.`);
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

  const droppedName = () =>
    library.packs[0].url ? undefined : library.packs.find(({ pack }) => pack.level)?.name;

  function write(): void {
    const query = new URLSearchParams(location.search);
    const { values } = switches;
    const options = changesFrom(usual, { ...game.options, cull: chosenCull(viewer) });
    const wanted = {
      dropped: droppedName(),
      pose: poseText(game.player.pose),
      frozen: values.frozenAt && poseText(values.frozenAt),
      options: options && JSON.stringify(options),
      camera: values.camera === STARTING_VALUES.camera ? undefined : values.camera,
      height:
        values.camera === 'above' && values.height !== STARTING_VALUES.height
          ? values.height.toFixed(1)
          : undefined,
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
    if (asked.has('dropped') && asked.get('dropped') !== droppedName())
      for (const key of ['pose', 'frozen']) asked.delete(key);
    apply('pose', (text) => Object.assign(game.player, { pose: parsePose('pose', text) }));
    // The file may be another level of the same name.
    if (asked.has('dropped') && !asked.has('fly') && !isInRoom(game)) respawn(game);
    apply('options', (text) => game.setOptions(parseOptions(text)));
    apply('fly', () => switches.set({ fly: true }));
    apply('camera', (text) => switches.set({ camera: CAMERAS.find((name) => name === text) ?? 'eye' }));
    apply('height', (text) => zoomAbove(switches, Number(text) / switches.values.height || 1));
    apply('frozen', (text) => switches.set({ frozenAt: parsePose('frozen', text) }));
    apply('show', (text) => {
      for (const layer of LAYERS) switches.set({ [layer]: text.split(',').includes(layer) });
    });
    if (faults.length > 0) page.showError(faults.join('\n'));
    setInterval(write, WRITE_MS);
  }

  return { packs: asked.getAll('pack'), restore };
}
