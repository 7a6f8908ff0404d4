/** A level's file to a pack: import, then bake. */
import { levelBeside } from '../import/asset-pack.ts';
import type { Files } from '../import/files.ts';
import { importLevel } from '../import/level.ts';
import { SETTINGS_FILE } from '../import/settings.ts';
import { bakeAssets } from './assets.ts';
import type { OnProgress, Stage } from './progress.ts';
import { type Baked, bakeScene } from './scene.ts';
import { threadedWork } from './threads.ts';
import { inline, type Work } from './work.ts';

export interface BakeOptions {
  /** Multiplies every length in the level, in place of the settings' `scale`. */
  scale?: number;
  /** For a .map: the folder of its textures, and the `palette.lmp` for its WADs. */
  textures?: string;
  palette?: string;
  /** Bakes a draft: a quick pack, with simpler rooms and light, that plays like the full one. */
  draft?: boolean;
  /** Hears a draft while the full bake is still to come. */
  onDraft?: (draft: Baked) => unknown;
  /** Ports to workers that have called `serveBakeJobs`, for one bake at a time. They change the speed, never the bytes. */
  workers?: MessagePort[];
  /** Hears each stage's name, and the share of the whole bake that is done. */
  onProgress?: OnProgress;
  /** Hears the warnings from reading the level at once, before the slow stages. The summary has them too. */
  onWarning?: (warning: string) => void;
}

/** Only these take long enough for a draft to be worth making first. */
const SLOW_STAGES: string[] = ['rooms', 'light'] satisfies Stage[];

/** The same work, which calls `first` before it starts on any slow stage that is not in its cache. */
function beforeSlowStages(work: Work, first: () => Promise<unknown>): Work {
  let called: Promise<unknown> | undefined;
  return {
    ...work,
    cached: (stage, inputs, compute) =>
      work.cached(stage, inputs, async () => {
        if (!SLOW_STAGES.includes(stage)) return compute();
        called ??= first();
        await called;
        return compute();
      }),
  };
}

export async function bakeLevelWith(
  work: Work,
  path: string,
  files: Files,
  options: Omit<BakeOptions, 'workers'>,
): Promise<Baked> {
  const { scale, textures, palette, draft, onDraft, onProgress, onWarning } = options;
  onProgress?.('reading', 0);
  const level = SETTINGS_FILE.test(path) ? await levelBeside(path, files) : path;
  if (level === undefined) return bakeAssets(path, files, work, onProgress);
  const { scene, settings } = await importLevel(level, files, { scale, textures, palette });
  for (const warning of scene.warnings) onWarning?.(warning);
  if (draft || !onDraft) return bakeScene(scene, settings, { draft, work, onProgress });

  const onDraftProgress: OnProgress = (_, fraction) => onProgress?.('draft', fraction);
  const showDraft = async () =>
    onDraft(await bakeScene(scene, settings, { draft: true, work, onProgress: onDraftProgress }));
  return bakeScene(scene, settings, { work: beforeSlowStages(work, showDraft), onProgress });
}

/**
 * Bakes a .glb, .gltf, .map or .obj, with the `LEVEL.bake.json` beside it. A `NAME.bake.json` with no level beside it
 * gives a pack of only its models, sounds and images. Bad input throws `InputError`.
 */
export function bakeLevel(path: string, files: Files, options: BakeOptions = {}): Promise<Baked> {
  return bakeLevelWith(options.workers ? threadedWork(options.workers) : inline, path, files, options);
}
