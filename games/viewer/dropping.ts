/**
 * Opening files, by a drop or a dialogue. A level is baked with whatever came with it; files that come later
 * are added to those, and it is baked again. A pack with a level of its own replaces what is open, and any
 * other goes over it as a mod.
 */
import { InputError, readPack } from 'enfilade/pack';
import type { BakeRequest } from './bake-worker.ts';
import { bakeInWorker } from './baking.ts';
import { bytesOf, type DroppedFiles, droppedFiles, pickedFiles } from './dropped-files.ts';
import { button, element, filePicker } from './element.ts';
import type { OpenPack } from './library.ts';
import { withModding } from './modding.ts';
import type { Viewer } from './viewer.ts';

const LEVEL = /\.(glb|gltf|map|obj)$/i;
const PACK = /\.(roompack|zip)$/i;
/** What a level may refer to. */
const SIDE_FILE = /\.(png|jpe?g|tim|tga|webp|wad|lmp|bin|mtl|json|wav|ogg|mp3)$/i;

/** Unlike a wing, which has a level too, a base stands alone. */
const isBase = ({ pack }: OpenPack): boolean => pack.level !== undefined && !pack.about.attach;

async function readDroppedPacks(files: DroppedFiles, paths: string[]): Promise<OpenPack[]> {
  const packs: OpenPack[] = [];
  for (const path of paths) {
    const file = files.get(path) as File;
    packs.push({ name: file.name, pack: readPack(await bytesOf(file), file.name) });
  }
  return packs.sort((a, b) => Number(isBase(b)) - Number(isBase(a)));
}

function createOpener({ page, library }: Viewer): (files: DroppedFiles) => void {
  const choices = element('div', { className: 'card choices', hidden: true });
  page.stage.append(choices);
  let lastBake: BakeRequest | undefined;
  let lastBaked = '';

  /** What is open after these arrive. */
  const over = (packs: OpenPack[]) =>
    isBase(packs[0])
      ? packs
      : [...library.packs.filter((old) => packs.every(({ name }) => name !== old.name)), ...packs];

  async function bake(request: BakeRequest): Promise<void> {
    lastBake = request;
    const keepPlace = request.level === lastBaked;
    if (await library.open(async (job) => over([await bakeInWorker(request, job)]), { keepPlace })) {
      lastBaked = request.level;
    }
  }

  async function openPacks(files: DroppedFiles, paths: string[]): Promise<void> {
    const how = { keepPlace: false };
    const gather = async () => {
      const packs = await readDroppedPacks(files, paths);
      how.keepPlace = !isBase(packs[0]);
      return over(packs);
    };
    if ((await library.open(gather, how)) && !how.keepPlace) [lastBake, lastBaked] = [undefined, ''];
  }

  function choose(files: DroppedFiles, levels: string[]): void {
    const pick = (level?: string) => {
      choices.hidden = true;
      if (level) bake({ level, files });
    };
    const list = element(
      'div',
      { className: 'list' },
      ...levels.map((level) => button(level, () => pick(level))),
    );
    choices.replaceChildren(
      element('h2', {}, 'Which level?'),
      list,
      button('Cancel', () => pick()),
    );
    choices.hidden = false;
  }

  return (files) => {
    choices.hidden = true;
    const paths = [...files.keys()].sort();
    const [levels, packs] = [LEVEL, PACK].map((kind) => paths.filter((path) => kind.test(path)));
    const sideFiles = paths.some((path) => SIDE_FILE.test(path));
    if (levels.length > 1) choose(files, levels);
    else if (levels.length === 1) bake({ level: levels[0], files });
    else if (packs.length > 0) openPacks(files, packs);
    else if (sideFiles && lastBake) {
      const folder = lastBake.level.replace(/[^/]*$/, '');
      const beside = [...files].map(([path, file]) => [folder + path, file] as const);
      bake({ level: lastBake.level, files: new Map([...lastBake.files, ...beside]) });
    }
    // The baker knows a .blend or an .fbx, and says what to do with it.
    else if (paths.length === 1 && !sideFiles) bake({ level: paths[0], files });
    else {
      const problem =
        'no level or pack is among these. Drop a .glb, .gltf, .map, .obj or .roompack with them.';
      page.showError(new InputError(paths[0] ?? 'drop', problem));
    }
  };
}

export function addDropping(viewer: Viewer): void {
  const { root, stage, actions, showError } = viewer.page;
  const open = withModding(viewer, createOpener(viewer));

  const [pickFiles, pickFolder] = [false, true].map((webkitdirectory) => {
    const input = filePicker(webkitdirectory, (list) => open(pickedFiles(list)));
    root.append(input);
    return () => input.click();
  });
  actions.prepend(
    button('Open…', pickFiles, 'Open a pack, or a level with its files. Or drop them, or a folder'),
  );
  stage.append(
    element(
      'div',
      { className: 'card welcome' },
      element('h2', {}, 'Drop a level or a pack here'),
      element('p', {}, 'A .roompack, or a .glb, .gltf, .map or .obj with its textures or its whole folder.'),
      element('p', {}, 'Levels are baked in this page. Nothing is uploaded.'),
      element('div', {}, button('Choose files', pickFiles), button('Choose a folder', pickFolder)),
    ),
  );

  const target = root.classList.contains('whole') ? document.documentElement : root;
  target.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    root.classList.add('dropping');
  });
  target.addEventListener('dragleave', () => root.classList.remove('dropping'));
  target.addEventListener('drop', (event) => {
    root.classList.remove('dropping');
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer).then(open, showError);
  });
}
