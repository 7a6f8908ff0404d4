/**
 * Making a mod with a browser alone. The open packs are the game; edited files go over them as a draft, whose
 * parts are shown at once and saved one by one.
 */
import type { Draft } from 'enfilade/bake';
import { mergePacks, type Pack, type Pose, writePack } from 'enfilade/pack';
import { type DroppedFiles, pickedFiles } from './dropped-files.ts';
import { element } from './element.ts';
import type { Job, OpenPack } from './library.ts';
import { areLooseEdits, isWholeFolder, readEdits } from './mod-files.ts';
import { createModPanel, type Outcome } from './mod-panel.ts';
import type { Part } from './mod-work.ts';
import type { Viewer } from './viewer.ts';

interface Session {
  name: string;
  draft: Draft;
  /** The maps that are baked as wings. */
  maps: string[];
  parts: Part[];
}

const stemOf = (path: string): string => path.replace(/^.*\/|\.\w+$/g, '');

function saveFile(bytes: Uint8Array, name: string): void {
  const href = URL.createObjectURL(new Blob([bytes as BlobPart], { type: 'application/octet-stream' }));
  element('a', { href, download: name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '_') }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Stands just inside the game, and looks out through an upright socket. */
function poseAt({ level }: Pack, socket?: string): Pose | undefined {
  const corners = level?.sockets.find(({ name }) => name === socket)?.corners;
  if (!corners) return undefined;
  const [a, b, c] = corners;
  const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
  const [outX, outZ] = [u[1] * v[2] - u[2] * v[1], u[0] * v[1] - u[1] * v[0]];
  const length = Math.hypot(outX, outZ);
  if (length < 1e-3) return undefined;
  const mean = (axis: number) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  const eye = Math.min(...corners.map(([, y]) => y)) + 1.5;
  const yaw = (Math.atan2(-outX, -outZ) * 180) / Math.PI;
  return [mean(0) - outX / length, eye, mean(2) - outZ / length, yaw, 0];
}

/** Adds the Mod panel. The opener that it returns takes edits to the open game, and passes all else on. */
export function withModding(viewer: Viewer, openOther: (files: DroppedFiles) => void): typeof openOther {
  const { game, page, library } = viewer;
  const drafted = new WeakSet<OpenPack>();
  let session: Session | undefined;

  const bases = () => library.packs.filter((open) => !drafted.has(open));
  const gamePack = () =>
    mergePacks(
      bases().map(({ pack }) => pack),
      bases().map(({ name }) => name),
    );

  function save({ pack, map }: Part): void {
    const { about } = panel;
    const name = map && session && session.parts.length > 1 ? `${about.name}-${stemOf(map)}` : about.name;
    const needs = [...new Set([...bases().map((base) => base.pack.about.name), ...(pack.about.needs ?? [])])];
    try {
      saveFile(writePack({ ...pack, about: { ...pack.about, ...about, name, needs } }), `${name}.roompack`);
    } catch (error) {
      page.showError(error);
    }
  }

  function outcomeOf({ draft, maps, parts, name }: Session): Outcome {
    return {
      maps: draft.maps.map(({ path, edited }) => ({
        label: `${path.replace('maps/', '')}${edited ? '' : ' (not edited)'}`,
        chosen: maps.includes(path),
        choose(chosen) {
          const others = maps.filter((map) => map !== path);
          present(async () => ({ name, draft, maps: chosen ? [...others, path] : others }));
        },
      })),
      parts: parts.map((part) => ({ summary: part.summary, save: () => save(part) })),
      warnings: [...draft.warnings, ...parts.flatMap(({ warnings }) => warnings)],
    };
  }

  /** Shows a draft over the game. One that fails leaves the last on show. */
  async function present(read: () => Promise<Omit<Session, 'parts'>>): Promise<void> {
    const before = session;
    let next: Session | undefined;
    const gather = async (job: Job) => {
      job.progress('Reading your changes');
      const { name, draft, maps } = await read();
      const parts = await (await import('./mod-work.ts')).partsOf(draft, name, maps, job);
      for (const part of parts) drafted.add(part);
      next = { name, draft, maps, parts };
      return [...bases(), ...parts];
    };
    if ((await library.open(gather, { keepPlace: true })) && next) {
      session = next;
      const wing = next.parts.find(({ map }) => map && !before?.maps.includes(map));
      const pose = poseAt(gamePack(), wing?.pack.about.attach?.to);
      if (pose) game.player.pose = pose;
      const own = next.parts.find(({ map }) => !map)?.pack.about;
      // A name that was made up for the draft is no better than the placeholder.
      if (own && ![`${gamePack().about.name}-mod`, stemOf(next.name)].includes(own.name)) panel.suggest(own);
    }
    panel.show(session && outcomeOf(session));
  }

  function openEdits(files: DroppedFiles): void {
    const earlier = isWholeFolder(files) ? undefined : session;
    const name = earlier?.name ?? [...files.keys()][0].split('/')[0];
    present(async () => {
      const base = gamePack();
      const { readDraft } = await import('./mod-work.ts');
      const draft = readDraft(await readEdits(files, name, base, earlier?.draft.files), base, name);
      const wanted = draft.maps.filter(({ path, edited }) => edited || earlier?.maps.includes(path));
      return { name, draft, maps: wanted.map(({ path }) => path) };
    });
  }

  function open(files: DroppedFiles): void {
    const [base] = library.packs;
    const maps = session?.draft.maps.map(({ path }) => path) ?? [];
    // Pictures dropped after a level that was baked here are that level's own.
    const takesLoose = base && (session || !base.report) && areLooseEdits(files, maps);
    if (base && (isWholeFolder(files) || takesLoose)) openEdits(files);
    else openOther(files);
  }

  const panel = createModPanel(page, {
    pick: (files) => open(pickedFiles(files)),
    async download() {
      page.showProgress('Zipping the game’s files');
      try {
        const base = gamePack();
        saveFile((await import('./mod-work.ts')).moddingZip(base), `${base.about.name}.zip`);
      } catch (error) {
        page.showError(error);
      }
      page.showProgress();
    },
  });

  library.onOpen(() => {
    if (library.packs.some((open) => drafted.has(open))) return;
    session = undefined;
    panel.show();
  });
  return open;
}
