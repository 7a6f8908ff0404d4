/**
 * Carries out what each drop means. Drops take turns, so the result does not depend on how quickly they came. A
 * level's turn ends when its draft is on show, and the full bake then goes on beside the later ones.
 */
import { bakeInWorker } from './baking.ts';
import { readDrop } from './drop-contents.ts';
import { isBase, type Opened, type Plan, planDrop } from './drop-plan.ts';
import type { DroppedFiles } from './dropped-files.ts';
import type { Job, LevelOrigin, OpenPack } from './library.ts';
import type { Modding } from './modding.ts';
import { isRevision } from './place.ts';
import { reworded } from './report.ts';
import type { Viewer } from './viewer.ts';

interface Baking {
  /** The draft, or the full bake if none was made. */
  first: Promise<OpenPack>;
  full: Promise<OpenPack>;
  /** Aborted by `stop`, or by the job's Cancel. */
  signal: AbortSignal;
  stop(): void;
}

function startBake(source: LevelOrigin, job: Job, draftFirst = true): Baking {
  const stopper = new AbortController();
  const { signal } = stopper;
  job.signal.addEventListener('abort', () => stopper.abort());
  let onDraft: ((draft: OpenPack) => void) | undefined;
  const draft = new Promise<OpenPack>((resolve) => {
    if (draftFirst) onDraft = (made) => resolve({ ...made, source });
  });
  const full = bakeInWorker(source, { ...job, signal }, onDraft).then(
    (made) => ({ ...made, source }),
    (error) => Promise.reject(signal.aborted ? error : new Error(reworded(error.message))),
  );
  const first = Promise.race([draft, full]);
  // Whoever waits for `full` hears of a failure.
  first.catch(() => {});
  return { first, full, signal, stop: () => stopper.abort() };
}

/** Returns the function that takes a drop. */
export function createOpener({ page, library }: Viewer, modding: Modding): (files: DroppedFiles) => void {
  let waiting: Opened['waiting'];
  let refining: { draft: OpenPack; baking: Baking } | undefined;
  const bakedHere = () => library.packs.findLast(({ source }) => source);

  function opened(): Opened {
    const { source, report } = bakedHere() ?? {};
    const baked = source && { ...source, wants: report?.warnings.join('\n') ?? '' };
    return { game: modding.game(), modMaps: modding.maps(), baked, waiting };
  }

  /** Packs with a base replace all that is open. Others go over it, each in place of one with its name. */
  function show(packs: OpenPack[]): Promise<void> {
    if (packs.some(isBase)) return library.show(packs);
    const kept = library.packs.map((old) => packs.find(({ name }) => name === old.name) ?? old);
    return library.show([...new Set([...kept, ...packs])]);
  }

  /** Puts the full bake in the draft's place once it is done. */
  function refine(draft: OpenPack, start: (job: Job) => Baking): void {
    library.runBeside(async (job) => {
      const baking = start(job);
      refining = { draft, baking };
      const full = await baking.full;
      if (refining?.baking === baking) refining = undefined;
      await library.run(async () => {
        const packs = library.packs.map((each) => (each === draft ? full : each));
        if (packs.includes(full)) await library.show(packs, { keepPlace: true });
      });
    });
  }

  async function waitForMore(source: LevelOrigin, { message }: Error): Promise<void> {
    const file = source.files.get(source.level);
    const isNew = file !== bakedHere()?.source?.files.get(source.level);
    // A .gltf fails on its first missing file, and names the rest only itself.
    const uris =
      isNew && /\.gltf$/i.test(source.level)
        ? (await file?.text())?.match(/"uri"\s*:\s*"(?!data:)[^"]*/g)
        : [];
    waiting = { ...source, wants: [message, ...(uris ?? [])].join('\n') };
  }

  async function bake({ source, ifAnother }: Extract<Plan, { kind: 'bake' }>, job: Job): Promise<void> {
    // The cores go to the newer level. If that fails, the older is finished after all.
    const interrupted = refining?.baking.signal.aborted ? undefined : refining?.draft;
    refining?.baking.stop();
    const earlier = bakedHere();
    let baking = startBake(source, job);
    try {
      let made = await baking.first;
      if (ifAnother && !isRevision(earlier?.pack.level, made.pack.level)) {
        baking.stop();
        baking = startBake(ifAnother, job);
        made = await baking.first;
      }
      await show([made]);
      if (source.level !== earlier?.source?.level || source.level === waiting?.level) waiting = undefined;
      if (made.report?.draft) refine(made, () => baking);
    } catch (error) {
      baking.stop();
      if (!job.signal.aborted) await waitForMore(source, error as Error);
      throw error;
    } finally {
      const { source: unfinished } = interrupted ?? {};
      if (interrupted && unfinished && library.packs.includes(interrupted))
        refine(interrupted, (again) => startBake(unfinished, again, false));
    }
  }

  async function carryOut(plan: Plan, job: Job): Promise<void> {
    switch (plan.kind) {
      case 'bake':
        return bake(plan, job);
      case 'show':
        await show(plan.packs);
        if (plan.packs.some(isBase)) waiting = undefined;
        return;
      case 'unpacked':
        return show([await modding.readUnpacked(plan.files, plan.name)]);
      case 'edit':
        return modding.edit(plan, job);
      case 'choose':
        return page.showChoices(
          plan.question,
          plan.choices.map(([label, choice]) => [label, () => library.run((next) => carryOut(choice, next))]),
        );
      case 'refuse':
        if (plan.keep) waiting = { files: plan.keep, wants: '' };
        throw plan.error;
    }
  }

  library.onOpen(() => {
    if (refining && !library.packs.includes(refining.draft)) refining.baking.stop();
  });

  return (files) => {
    library.run(async (job) => {
      page.showError();
      page.showChoices();
      await carryOut(planDrop(opened(), await readDrop(files)), job);
    });
  };
}
