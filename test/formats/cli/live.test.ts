import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { bakeLevel } from '../../../formats/baker.ts';
import { trimCache } from '../../../formats/cli/cache-folder.ts';
import { digestOf, diskFiles } from '../../../formats/cli/sources.ts';
import { createHasher } from '../../../formats/cli/stage-cache.ts';
import { readPack, writePack } from '../../../formats/pack/index.ts';
import { ensureBuilt, root, runCommand, scratchFolder, startCommand } from '../../support/built.ts';
import { seeded } from '../../support/random.ts';
import { png } from '../import/quake/maps.ts';
import { EDITS, KEEP, writeKeep } from './keep.ts';

const scratch = scratchFolder();
let Baker;

beforeAll(async () => {
  await ensureBuilt();
  ({ Baker } = await import(join(root, 'dist/formats/cli/baker.js')));
});

/** In this process, on one thread, with no cache. */
const fromNothing = async (level: string) =>
  digestOf(writePack((await bakeLevel(level.replaceAll('\\', '/'), diskFiles())).pack));

/** `bake` also lists what happened: the stages that ran, and whether a draft came. */
function bakerFor(level: string, options = {}) {
  const baker = new Baker(level, { threads: 2, cacheFolder: `${level}-cache`, ...options });
  onTestFinished(() => baker.stop());
  async function bake() {
    const [stages, drafts] = [new Set(), []];
    const outcome = await baker.bake({
      onProgress: (stage) => stages.add(stage),
      onDraft: (draft) => drafts.push(draft),
    });
    return { digest: digestOf(outcome.bytes), stages: [...stages], drafts };
  }
  return { baker, bake };
}

it('redoes only what each seeded edit touches, and writes the bytes of a bake from nothing', async () => {
  const folder = join(scratch, 'watched');
  const level = writeKeep(folder);
  const watchers = ['1', '3'].map((threads) => {
    const pack = join(folder, `${threads}.roompack`);
    const env = { XDG_CACHE_HOME: join(scratch, `cache-${threads}`) };
    const command = startCommand(['bake', level, '--watch', '--threads', threads, '-o', pack], { env });
    onTestFinished(() => command.stop());
    return { ...command, pack };
  });

  const random = seeded(13);
  const order = Object.keys(EDITS).map((name) => ({ name, place: random() }));
  const edits = order.sort((a, b) => a.place - b.place).map(({ name }) => name);
  let state = KEEP;
  const seen = new Set();
  for (const [round, name] of [undefined, ...edits].entries()) {
    if (name) {
      const before = state;
      state = { ...state, [name]: EDITS[name].next(state[name], random) };
      writeKeep(folder, state, before);
    }
    const expected = await fromNothing(level);
    expect(seen.has(expected), `the edit of ${name} shows in the pack`).toBe(false);
    seen.add(expected);
    for (const { until, output, pack } of watchers) {
      await until(new RegExp(`(?:Watching[^]*?){${round + 1}}`), 'stderr');
      expect(digestOf(readFileSync(pack)), `${pack} after an edit of ${name}`).toBe(expected);
      const log = output.stderr.split('Watching')[round];
      const ran = ['rooms', 'light'].filter((stage) => log.includes(`${stage}…`));
      if (!name) expect(ran).toEqual(['rooms', 'light']);
      for (const stage of EDITS[name]?.spares ?? [])
        expect(ran, `after an edit of ${name}`).not.toContain(stage);
    }
  }
});

describe('a live bake', () => {
  it('comes after a draft, unless it is quick itself', async () => {
    const folder = join(scratch, 'drafted');
    const level = writeKeep(folder);
    const { bake } = bakerFor(level);
    const first = await bake();
    const [draft, ...others] = first.drafts;
    expect([digestOf(draft.bytes) === first.digest, others]).toEqual([false, []]);
    expect(readPack(draft.bytes, 'draft').entities.map((entity) => entity.class)).toContain('monster_knight');
    expect(first.digest).toBe(await fromNothing(level));

    const moved = { ...KEEP, knight: 16 };
    writeKeep(folder, moved, KEEP);
    expect((await bake()).drafts).toEqual([]);
    writeKeep(folder, { ...moved, lamp: 16 }, moved);
    expect((await bake()).drafts).toHaveLength(1);
  });

  it('is canceled by a newer save, which leaves nothing of it in the next', async () => {
    const folder = join(scratch, 'hurried');
    // So fine a mesh takes minutes.
    const slow = { ...KEEP, subdivision: 0.02 };
    const level = writeKeep(folder, slow);
    const { baker } = bakerFor(level);
    const stopping = new AbortController();
    let [starts, isSaved] = [0, false];
    const outcome = await new Promise((onOutcome) => {
      const onProgress = (stage) => {
        if (stage !== 'geometry' || isSaved) return;
        isSaved = true;
        writeKeep(folder, KEEP, slow);
      };
      baker.follow({ onStart: () => starts++, onProgress, onOutcome }, stopping.signal);
    });
    stopping.abort();
    expect(starts).toBe(2);
    expect(digestOf(outcome.bytes)).toBe(await fromNothing(level));
  });
});

describe('the cache', () => {
  it('goes stale only by what the bake read or looked for', async () => {
    const folder = join(scratch, 'littered');
    const level = writeKeep(folder);
    const { bake } = bakerFor(level);
    const { digest } = await bake();
    mkdirSync(join(folder, 'dist'));
    for (const name of ['notes.txt', 'game.zip', 'shot.png', 'dist/index.html', 'textures/notes.txt'])
      writeFileSync(join(folder, name), 'new');
    writeKeep(folder);
    expect(await bake()).toEqual({ digest, stages: [], drafts: [] });

    // A texture that is missing was looked for.
    const map = readFileSync(level, 'utf8');
    writeFileSync(level, map.replaceAll('wall', 'moss'));
    const lacking = await bake();
    writeFileSync(join(folder, 'textures/MOSS.PNG'), png(8, 8));
    const found = await bake();
    expect(found.digest).not.toBe(lacking.digest);
    expect(found.digest).toBe(await fromNothing(level));
  });

  it('outlives its process, and is thrown away when it is damaged', async () => {
    const folder = join(scratch, 'kept');
    const level = writeKeep(folder);
    await bakerFor(level).bake();
    writeKeep(folder, { ...KEEP, knight: 16 }, KEEP);
    const warm = await bakerFor(level).bake();
    expect(warm.stages).toContain('reading');
    expect(warm.stages).not.toContain('light');

    readdirSync(`${level}-cache`).forEach((name, at) => {
      const path = join(`${level}-cache`, name);
      const bytes = readFileSync(path);
      bytes[bytes.length >> 1] ^= 1;
      writeFileSync(path, [bytes, bytes.subarray(0, 40), ''][at % 3]);
    });
    const cold = await bakerFor(level).bake();
    expect(cold.stages).toContain('light');
    expect(cold.digest).toBe(warm.digest);
  });

  it('is neither read nor written with --no-cache, and is no need where it cannot be written', async () => {
    const level = writeKeep(join(scratch, 'bare'));
    const home = join(scratch, 'home');
    const run = async (XDG_CACHE_HOME: string, ...flags: string[]) => {
      const { code, stderr } = await runCommand(['bake', level, '--draft', ...flags], {
        env: { XDG_CACHE_HOME },
      });
      return [code, stderr.includes('light…')];
    };
    expect(await run(home, '--no-cache')).toEqual([0, true]);
    expect(existsSync(home)).toBe(false);
    await run(home);
    expect(await run(home)).toEqual([0, false]);
    expect(await run(home, '--no-cache')).toEqual([0, true]);
    expect(await run(level)).toEqual([0, true]);
  });

  it('drops what was used longest ago, and no file of anyone else', async () => {
    const folder = join(scratch, 'full');
    mkdirSync(folder);
    const names = ['a', 'b', 'c'].map((digit) => digit.repeat(64));
    for (const [at, name] of ['notes.txt', ...names].entries()) {
      writeFileSync(join(folder, name), Buffer.alloc(100));
      utimesSync(join(folder, name), 1000 + at, 1000 + at);
    }
    await trimCache(folder, 250);
    expect(readdirSync(folder).sort()).toEqual([names[1], names[2], 'notes.txt']);
  });

  it('tells apart inputs that JSON would not', () => {
    const long = Array(20).fill(0);
    const values = [
      0,
      -0,
      Number.NaN,
      Infinity,
      null,
      undefined,
      '0',
      [0],
      [[0]],
      ['0,0'],
      [0, 0],
      long,
      [long],
    ];
    values.push({}, [], new Map([[0, 0]]), new Set([[0, 0]]), new Uint8Array(4), new Float32Array(1));
    expect(new Set(values.map(createHasher())).size).toBe(values.length);
    expect(structuredClone(values).map(createHasher())).toEqual(values.map(createHasher()));
  });
});
