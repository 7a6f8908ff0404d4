/**
 * Making a mod with a browser alone. The open packs are the game; edited files go over them as a draft, whose
 * parts are shown at once and saved one by one.
 */
import type { Draft } from 'enfilade/bake';
import { type Pack, type Pose, writePack } from 'enfilade/pack';
import type { Opened, Plan } from './drop-plan.ts';
import type { DroppedFiles } from './dropped-files.ts';
import { saveFile } from './element.ts';
import { type Job, merged, type OpenPack } from './library.ts';
import { placeOf, readFiles, withLoose } from './mod-files.ts';
import { createModPanel, type Outcome } from './mod-panel.ts';
import type { Part } from './mod-work.ts';
import type { Viewer } from './viewer.ts';

export interface Modding {
  game(): Opened['game'];
  maps(): Opened['modMaps'];
  edit(plan: Extract<Plan, { kind: 'edit' }>, job: Job): Promise<void>;
  readUnpacked(files: DroppedFiles, name: string): Promise<OpenPack>;
}

interface Session {
  name: string;
  draft: Draft;
  /** The maps that are baked as wings. */
  maps: string[];
  parts: Part[];
}

const stemOf = (path: string): string => path.replace(/^.*\/|\.\w+$/g, '');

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

/** Adds the Mod panel. `pick` takes the files that are chosen in it. */
export function addModding({ game, page, library }: Viewer, pick: (files: FileList) => void): Modding {
  const drafted = new WeakSet<OpenPack>();
  let session: Session | undefined;

  const bases = () => library.packs.filter((open) => !drafted.has(open));
  const gamePack = () => merged(bases());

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
        async choose(chosen) {
          const others = maps.filter((map) => map !== path);
          const next = { name, draft, maps: chosen ? [...others, path] : others };
          page.showError();
          // After a failure, this puts the tick back.
          if (!(await library.run((job) => present(next, job)))) panel.show(session && outcomeOf(session));
        },
      })),
      parts: parts.map((part) => ({ summary: part.summary, changes: part.changes, save: () => save(part) })),
      warnings: [...draft.warnings, ...parts.flatMap(({ warnings }) => warnings)],
    };
  }

  /** Shows a draft over the game. One that fails leaves the last on show. */
  async function present(next: Omit<Session, 'parts'>, job: Job): Promise<void> {
    const base = gamePack();
    const parts = await (await import('./mod-work.ts')).partsOf(next, base, job);
    const wing = parts.find(({ map }) => map && !session?.maps.includes(map));
    for (const part of parts) drafted.add(part);
    job.signal.throwIfAborted();
    await library.show([...bases(), ...parts]);
    session = { ...next, parts };
    const pose = poseAt(base, wing?.pack.about.attach?.to);
    if (pose) game.player.pose = pose;
    const own = parts.find(({ map }) => !map)?.pack.about;
    // A name that was made up for the draft is no better than the placeholder.
    if (own && ![`${base.about.name}-mod`, stemOf(next.name)].includes(own.name)) panel.suggest(own);
    panel.show(outcomeOf(session));
  }

  const edit: Modding['edit'] = async ({ files, afresh, name: dropped }, job) => {
    job.progress('Reading your changes');
    const earlier = afresh ? undefined : session;
    const name = earlier?.name ?? dropped;
    const read = await readFiles(files, name);
    const { readDraft } = await import('./mod-work.ts');
    const draft = readDraft(
      afresh ? read : withLoose(earlier?.draft.files ?? new Map(), read),
      gamePack(),
      name,
    );
    // A map that is dropped by itself is wanted, even as it came.
    const chosen = afresh ? [] : [...(earlier?.maps ?? []), ...[...files.keys()].map(placeOf)];
    const maps = draft.maps.filter(({ path, edited }) => edited || chosen.includes(path));
    await present({ name, draft, maps: maps.map(({ path }) => path) }, job);
  };

  const panel = createModPanel(page, {
    pick,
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

  return {
    game() {
      if (library.packs.length === 0) return undefined;
      const { about, level } = gamePack();
      return { name: about.name, sockets: level?.sockets.map(({ name }) => name) ?? [] };
    },
    maps: () => session?.draft.maps.map(({ path }) => path),
    edit,
    async readUnpacked(files, name) {
      const { packFolder } = await import('./mod-work.ts');
      return { name, pack: packFolder(await readFiles(files, name), name) };
    },
  };
}
