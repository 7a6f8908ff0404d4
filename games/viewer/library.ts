/**
 * The packs that are open. Every way of opening runs as one job, which shows its progress and its error.
 * A job that fails leaves the level as it was, and a new job cancels the one before.
 */
import type { Game } from 'enfilade';
import { InputError, mergePacks, type Pack, readPack } from 'enfilade/pack';
import type { Page } from './page.ts';

export interface OpenPack {
  /** The file, as messages name it. */
  name: string;
  pack: Pack;
  /** Absent from one that was dropped. */
  url?: string;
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
  /** Replaces all packs with those that `gather` makes. Resolves to whether it did. */
  open(gather: (job: Job) => Promise<OpenPack[]>, how?: { keepPlace?: boolean }): Promise<boolean>;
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

export function createLibrary(game: Game, page: Page): Library {
  const listeners = new Set<() => void>();
  let packs: OpenPack[] = [];
  let running: AbortController | undefined;

  const open: Library['open'] = async (gather, how) => {
    running?.abort();
    running = new AbortController();
    const { signal } = running;
    page.showError();
    try {
      const gathered = await gather({
        signal,
        progress: (text, fraction) => signal.aborted || page.showProgress(text, fraction),
      });
      signal.throwIfAborted();
      const names = gathered.map(({ name }) => name);
      await game.load(
        [
          mergePacks(
            gathered.map(({ pack }) => pack),
            names,
          ),
        ],
        how,
      );
      signal.throwIfAborted();
      packs = gathered;
      page.title.textContent = names.join(' + ');
      page.root.classList.remove('empty');
    } catch (error) {
      if (signal.aborted) return false;
      page.showProgress();
      page.showError(error);
      page.root.classList.toggle('empty', packs.length === 0);
      return false;
    }
    page.showProgress();
    for (const listener of listeners) listener();
    return true;
  };

  return {
    get packs() {
      return packs;
    },
    open,
    openUrls: (urls, how) => open((job) => Promise.all(urls.map((url) => download(url, job))), how),
    onOpen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
