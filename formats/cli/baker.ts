/**
 * Bakes one level on disk, once or on every save. The last pack serves again while all that the bake read, and
 * the baker itself, are the same. Otherwise the level is read again, and only the stages that it changes are run.
 */
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BakeProcess } from './bake-process.ts';
import { decode, encode, readEntry, trimCache, writeEntry } from './cache-folder.ts';
import { filesUnder } from './disk.ts';
import { packagePath } from './home.ts';
import type { BakeListener, LevelFlags, Outcome } from './outcome.ts';
import { digestOf, type SourceFile, sourcesChanged, untilSourcesChange } from './sources.ts';

export interface BakerOptions extends LevelFlags {
  threads?: number;
  /** Without one, nothing outlives the baker. */
  cacheFolder?: string;
}

export interface Follower extends Omit<BakeListener, 'onSources'> {
  /** Each bake, the first too. A save cancels the one that is running, which then has no outcome. */
  onStart?(): void;
  onOutcome(outcome: Outcome): unknown;
}

/** From this file's folder, in the source and in the built package alike. */
const BAKER_FOLDERS = ['../../cull', '..'];

function digestOfCode(): string {
  const here = dirname(fileURLToPath(import.meta.url));
  const code = BAKER_FOLDERS.flatMap((folder) =>
    filesUnder(join(here, folder))
      .filter((name) => /(?<!\.d)\.[jt]s$/.test(name))
      .map((name) => join(here, folder, name)),
  );
  const contents = [...code, packagePath('package.json')].map((path) => readFileSync(path));
  return digestOf(Buffer.concat([Buffer.from(process.version), ...contents]));
}

export class Baker {
  private readonly level: string;
  private readonly options: BakerOptions;
  private process?: BakeProcess;
  /** Of the code that the process runs, which changes only in Enfilade's own checkout. */
  private code?: string;

  constructor(level: string, options: BakerOptions = {}) {
    this.level = level;
    this.options = options;
  }

  bake(listener?: BakeListener): Promise<Outcome>;
  /** A bake that is canceled has no outcome. */
  bake(listener: BakeListener, signal: AbortSignal): Promise<Outcome | undefined>;
  async bake(listener: BakeListener = {}, signal?: AbortSignal): Promise<Outcome | undefined> {
    const { level } = this;
    const { scale, textures, palette, draft, writeRooms, cacheFolder } = this.options;
    const flags = { scale, textures, palette, draft, writeRooms };
    const code = digestOfCode();
    if (code !== this.code) this.stop();
    this.code = code;
    const scope = `${code} ${resolve(level)}`;
    // The sources' paths are relative, so the last pack belongs to the working folder too.
    const key = digestOf(JSON.stringify([scope, resolve(), level, flags]));
    const entry = cacheFolder && readEntry(cacheFolder, key);
    const kept = entry && (decode(entry) as Outcome);
    if (kept && !(await sourcesChanged(kept.sources))) return kept;
    if (signal?.aborted) return undefined;

    if (!this.process?.isAlive)
      this.process = new BakeProcess(this.options.threads ?? availableParallelism());
    if (cacheFolder) trimCache(cacheFolder);
    const draftFirst = listener.onDraft !== undefined;
    const outcome = await this.process.bake(
      { level, flags, draftFirst, scope, cacheFolder },
      listener,
      signal,
    );
    if (cacheFolder && outcome && !('error' in outcome)) writeEntry(cacheFolder, key, encode(outcome));
    return outcome;
  }

  /** Bakes now and after each save, until `signal` ends it. */
  async follow(follower: Follower, signal = new AbortController().signal): Promise<void> {
    signal.addEventListener('abort', () => this.stop());
    while (!signal.aborted) {
      const round = new AbortController();
      const end = () => round.abort();
      const watch = (sources: SourceFile[]) => untilSourcesChange(sources, round.signal).then(end);
      let saved: Promise<void> | undefined;
      signal.addEventListener('abort', end, { signal: round.signal });
      follower.onStart?.();
      const onSources = (sources: SourceFile[]) => {
        saved = watch(sources);
      };
      const outcome = await this.bake({ ...follower, onSources }, round.signal);
      if (!outcome) continue;
      await follower.onOutcome(outcome);
      await (saved ?? watch(outcome.sources));
    }
  }

  stop(): void {
    this.process?.stop();
  }
}
