import { expect, it, onTestFinished } from 'vitest';
import { JOBS } from '../../../formats/bake/jobs.ts';
import { threadedWork } from '../../../formats/bake/threads.ts';
import { inline } from '../../../formats/bake/work.ts';
import { zipPack } from '../../../formats/bake/zip.ts';
import { bakeLevel, memoryFiles, serveBakeJobs } from '../../../formats/baker.ts';
import { InputError, readPack, writePack } from '../../../formats/pack/index.ts';
import { HOUSE } from '../cli/house.ts';

/** Ports copy what is sent, just as between threads. `requests` counts what reaches each far end. */
function startWorkers(count: number) {
  const requests = Array(count).fill(0);
  const ports = requests.map((_, at) => {
    const { port1, port2 } = new MessageChannel();
    serveBakeJobs(port2);
    port2.addEventListener('message', ({ data }) => {
      requests[at] += data.kind === 'job';
    });
    onTestFinished(() => port1.close());
    return port1;
  });
  return { ports, requests };
}

const files = memoryFiles(HOUSE);

it('gives the same pack with any workers, which serve one bake after another', async () => {
  const alone = writePack((await bakeLevel('house.obj', files)).pack);
  const { ports, requests } = startWorkers(3);
  for (const workers of [[], ports.slice(0, 1), ports])
    expect(writePack((await bakeLevel('house.obj', files, { workers })).pack)).toEqual(alone);
  expect(requests[0]).toBeGreaterThan(0);
});

it('does not wait for a worker that never starts', async () => {
  const { port1 } = new MessageChannel();
  onTestFinished(() => port1.close());
  expect((await bakeLevel('house.obj', files, { workers: [port1] })).summary.rooms).toBe(2);
});

it('hands over the draft that `draft` would bake, and then the full pack', async () => {
  const drafts = [];
  const full = await bakeLevel('house.obj', files, { onDraft: (draft) => drafts.push(draft) });
  expect(drafts).toEqual([await bakeLevel('house.obj', files, { draft: true })]);
  expect(full).toEqual(await bakeLevel('house.obj', files));
});

it('brings an error back from a worker as the kind that it was', async () => {
  JOBS.refuse = (name) => {
    throw new InputError(name, 'is wrong.');
  };
  const { ports, requests } = startWorkers(1);
  const work = threadedWork(ports);
  // This thread takes the job itself until the worker has answered.
  while (requests[0] === 0) {
    const error = await work.run(JOBS.refuse, 'a.map').catch((thrown) => thrown);
    expect([error instanceof InputError, error.message]).toEqual([true, 'a.map: is wrong.']);
  }
});

it('starts no more jobs once it is canceled', async () => {
  const canceling = new AbortController();
  const work = threadedWork([], canceling.signal);
  const done = [];
  const job = (_, item) => done.push(item) === 2 && canceling.abort();
  await expect(work.map(job, work.share(Number, 0), [1, 2, 3, 4])).rejects.toThrow(/abort/);
  await expect(work.queue(Number, 0)).rejects.toThrow(/abort/);
  expect(done).toEqual([1, 2]);
});

it('zips file by file into the bytes of writePack', async () => {
  const { pack } = await bakeLevel('house.obj', files);
  pack.sounds.set('clé', { format: 'ogg', bytes: new Uint8Array(9000).fill(7) });
  expect(await zipPack(inline, pack)).toEqual(writePack(pack));
  expect(readPack(await zipPack(inline, pack, true), 'draft')).toEqual(readPack(writePack(pack), 'full'));
});
