/**
 * Shares a bake's jobs between this thread and workers, over message ports, which Node and browsers both have.
 * Nothing is shared but copies, so it needs no `SharedArrayBuffer`.
 */
import { InputError } from '../pack/error.ts';
import { JOBS } from './jobs.ts';
import { inline, type OnFraction, type Shared, type Work } from './work.ts';

type Job = (...input: unknown[]) => unknown;

type Request =
  /** Starts a bake. The reply says that the worker has loaded, and has finished with the last one. */
  | { kind: 'begin'; id: number }
  | { kind: 'share'; id: number; setup: string; input: unknown }
  | { kind: 'job'; id: number; job: string; input: unknown; shared?: number };

type Reply =
  | { kind: 'ready'; id: number }
  | { kind: 'progress'; id: number; fraction: number }
  | { kind: 'done'; id: number; result: unknown }
  /** An error loses its class on the way. */
  | { kind: 'failed'; id: number; error: Error; isInputError: boolean };

interface Task {
  job: Job;
  input: unknown;
  /** A long job has a thread to itself. */
  isLong?: boolean;
  shared?: Shared<unknown>;
  onProgress?: OnFraction;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Worker {
  port: MessagePort;
  ready: boolean;
  tasks: Map<number, Task>;
  /** What it has been sent. */
  shared: Map<Shared<unknown>, number>;
}

/** A worker is given tasks ahead, since this thread cannot give it more while it runs one itself. */
const MOST_AHEAD = 4;
/** A job's progress crosses threads in steps of this. */
const PROGRESS_STEP = 0.02;

/** Never reused, so that a late reply to a canceled bake matches nothing. */
let lastId = 0;

function nameOf(job: unknown): string {
  const name = Object.keys(JOBS).find((key) => JOBS[key] === job);
  if (name === undefined) throw new Error(`${(job as Job).name} is not listed in jobs.ts.`);
  return name;
}

/** Lets messages in. A timer would do too, but browsers stretch those to 4 ms. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise<void>((resolve) => {
    port1.onmessage = () => resolve();
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** The work of one bake. At the far end of each port, a worker has called `serveBakeJobs`. */
export function threadedWork(ports: MessagePort[], signal?: AbortSignal): Work {
  const long: Task[] = [];
  const short: Task[] = [];
  let running = false;

  function give(worker: Worker, task: Task): void {
    const send = (request: Request) => worker.port.postMessage(request);
    const { shared, job, input } = task;
    if (shared && !worker.shared.has(shared)) {
      worker.shared.set(shared, ++lastId);
      send({ kind: 'share', id: lastId, setup: nameOf(shared.setup), input: shared.input });
    }
    worker.tasks.set(++lastId, task);
    send({ kind: 'job', id: lastId, job: nameOf(job), input, shared: shared && worker.shared.get(shared) });
  }

  function feed(worker: Worker): void {
    // Toward the end, tasks that wait at one worker would leave the others idle.
    const ahead = Math.min(MOST_AHEAD, Math.ceil(short.length / (workers.length + 1)));
    while (worker.ready && [...worker.tasks.values()].every(({ isLong }) => !isLong)) {
      const queue = long.length > 0 ? long : short;
      const task = worker.tasks.size < (queue === long ? 1 : ahead) && queue.shift();
      if (!task) return;
      give(worker, task);
    }
  }

  /** This thread leaves long jobs to the last, since the bake cannot go on while it runs one. */
  async function runHere(): Promise<void> {
    running = true;
    for (await nextTurn(); short.length + long.length > 0; await nextTurn()) {
      const {
        job,
        input,
        shared,
        onProgress = () => {},
        resolve,
        reject,
      } = short.shift() ?? long.splice(0, 1)[0];
      try {
        resolve(shared ? job(shared.get(), input) : job(input, onProgress));
      } catch (error) {
        reject(error);
      }
    }
    running = false;
  }

  function submit<Result>(task: Omit<Task, 'resolve' | 'reject'>): Promise<Result> {
    return new Promise<unknown>((resolve, reject) => {
      signal?.throwIfAborted();
      (task.isLong ? long : short).push({ ...task, resolve, reject });
      workers.forEach(feed);
      if (!running) runHere();
    }) as Promise<Result>;
  }

  function connect(port: MessagePort): Worker {
    const worker: Worker = { port, ready: false, tasks: new Map(), shared: new Map() };
    const begin: Request = { kind: 'begin', id: ++lastId };
    port.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      const task = worker.tasks.get(reply.id);
      if (reply.kind === 'progress') return task?.onProgress?.(reply.fraction);
      if (reply.kind === 'ready') worker.ready ||= reply.id === begin.id;
      else if (reply.kind === 'done') task?.resolve(reply.result);
      else if (!reply.isInputError) task?.reject(reply.error);
      else task?.reject(Object.assign(new InputError('', ''), { message: reply.error.message }));
      worker.tasks.delete(reply.id);
      feed(worker);
    };
    port.postMessage(begin);
    return worker;
  }

  const workers = ports.map(connect);
  signal?.addEventListener('abort', () => {
    const given = workers.flatMap(({ tasks }) => [...tasks.values()]);
    for (const task of [...long.splice(0), ...short.splice(0), ...given]) task.reject(signal.reason);
  });

  return {
    ...inline,
    run: (job, input, onProgress) => submit({ job: job as Job, input, onProgress, isLong: true }),
    queue: (job, input) => submit({ job: job as Job, input }),
    map(job, shared, items, onProgress) {
      let done = 0;
      const submitOne = async (input: unknown) => {
        const result = await submit<ReturnType<typeof job>>({ job: job as Job, input, shared });
        onProgress?.(++done / items.length);
        return result;
      };
      return Promise.all(items.map(submitOne));
    },
  };
}

/** Makes this worker do jobs for each `bakeLevel` that has the other end of `port` among its `workers`. */
export function serveBakeJobs(port: MessagePort): void {
  const jobs = JOBS as Record<string, Job>;
  const shared = new Map<number, Shared<unknown>>();
  const send = (reply: Reply) => port.postMessage(reply);

  function run({ id, job, input, shared: key }: Extract<Request, { kind: 'job' }>): unknown {
    if (key !== undefined) return jobs[job](shared.get(key)?.get(), input);
    let told = 0;
    return jobs[job](input, (fraction: number) => {
      if (fraction < told + PROGRESS_STEP) return;
      told = fraction;
      send({ kind: 'progress', id, fraction });
    });
  }

  port.onmessage = ({ data: request }: MessageEvent<Request>) => {
    const { id } = request;
    try {
      if (request.kind === 'job') send({ kind: 'done', id, result: run(request) });
      else if (request.kind === 'share') shared.set(id, inline.share(jobs[request.setup], request.input));
      else {
        shared.clear();
        send({ kind: 'ready', id });
      }
    } catch (error) {
      send({ kind: 'failed', id, error: error as Error, isInputError: error instanceof InputError });
    }
  };
}
