/**
 * The packs that are open. Every way of opening is a job, which shows its progress and its error, and can be
 * canceled. Jobs take turns, and one that fails leaves the level as it was.
 */
import type { Game } from 'enfilade';
import { InputError, mergePacks, type Pack, readPack } from 'enfilade/pack';
import type { DroppedFiles } from './dropped-files.ts';
import type { Page } from './page.ts';
import { isInRoom, isRevision, respawn } from './place.ts';

/** A level's path among the files that it is baked from. */
export interface LevelOrigin {
  level: string;
  files: DroppedFiles;
}

export interface OpenPack {
  /** The file, as messages name it. */
  name: string;
  pack: Pack;
  /** Absent from one that was dropped. */
  url?: string;
  /** Present if it was baked in this page. */
  source?: LevelOrigin;
  /** From the bake, if there was one. */
  report?: Report;
}

export interface Report {
  summary: string[];
  warnings: string[];
  draft?: boolean;
  /** The settings file with the rooms that were found. */
  rooms?: { path: string; text: string };
}

export interface Job {
  signal: AbortSignal;
  progress(text: string, fraction?: number): void;
}

export interface Library {
  /** In load order: the base, then its mods. */
  readonly packs: readonly OpenPack[];
  /** Starts a job once those before it have ended. Resolves to whether it succeeded. */
  run(work: (job: Job) => Promise<void>): Promise<boolean>;
  /** Starts a job at once, and holds up no other. It may not call `show`. */
  runBeside(work: (job: Job) => Promise<void>): Promise<boolean>;
  /**
   * Replaces all packs, from within a job. The player stays if the level is the same one, even edited, or with
   * `keepPlace`.
   */
  show(packs: OpenPack[], how?: { keepPlace?: boolean }): Promise<void>;
  openUrls(urls: string[], how?: { keepPlace?: boolean }): Promise<boolean>;
  /** Returns a function that removes the listener. */
  onOpen(listener: () => void): () => void;
}

async function download(url: string, { signal, progress }: Job): Promise<OpenPack> {
  // A game that builds its level as it runs hands it over from memory, where it has no name.
  const last = url.startsWith('blob:') ? 'game.roompack' : url.split(/[?#]/)[0].split('/').pop() || url;
  const name = new URLSearchParams(`name=${last.replace(/[+&]/g, encodeURIComponent)}`).get('name') ?? last;
  progress(`Loading ${name}`);
  const cutOff = (): never => {
    throw new InputError(name, 'the download failed. Check the address and the connection, then reload.');
  };
  const response = await fetch(url, { signal }).catch(cutOff);
  if (!response.ok) throw new InputError(name, `the server answered ${response.status}. Check the address.`);
  return { name, url, pack: readPack(new Uint8Array(await response.arrayBuffer().catch(cutOff)), name) };
}

export const merged = (packs: readonly OpenPack[]): Pack =>
  mergePacks(
    packs.map(({ pack }) => pack),
    packs.map(({ name }) => name),
  );

const levelName = (packs: OpenPack[]) => packs.find(({ pack }) => pack.level)?.name;

export function createLibrary(game: Game, page: Page): Library {
  const listeners = new Set<() => void>();
  let packs: OpenPack[] = [];
  let queue = Promise.resolve(true);
  let unfinished = 0;

  async function start(work: (job: Job) => Promise<void>, after?: Promise<boolean>): Promise<boolean> {
    unfinished++;
    page.stage.ariaBusy = 'true';
    if (after) await after;
    const canceler = new AbortController();
    const { signal } = canceler;
    try {
      await work({
        signal,
        progress: (text, fraction) => page.showProgress(text, fraction, () => canceler.abort()),
      });
      return true;
    } catch (error) {
      if (!signal.aborted && (error as Error).name !== 'AbortError') page.showError(error);
      return false;
    } finally {
      page.showProgress();
      page.root.classList.toggle('empty', packs.length === 0);
      page.stage.ariaBusy = String(--unfinished > 0);
    }
  }

  const run: Library['run'] = (work) => {
    queue = start(work, queue);
    return queue;
  };

  const show: Library['show'] = async (next, { keepPlace } = {}) => {
    const pack = merged(next);
    const isSame =
      keepPlace ?? (levelName(packs) === levelName(next) && isRevision(game.pack.level, pack.level));
    const wasInRoom = isInRoom(game);
    await game.load([pack], { keepPlace: isSame });
    if (!keepPlace && wasInRoom && !isInRoom(game)) respawn(game);
    packs = next;
    page.title.textContent = next.map(({ name }) => name).join(' + ');
    page.root.classList.remove('empty');
    for (const listener of listeners) listener();
  };

  return {
    get packs() {
      return packs;
    },
    run,
    runBeside: (work) => start(work),
    show,
    openUrls: (urls, how) =>
      run(async (job) => {
        page.showError();
        await show(await Promise.all(urls.map((url) => download(url, job))), how);
      }),
    onOpen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
