/**
 * Bakes in a process of its own, so that a server keeps answering, and running out of memory is a message. The
 * process stays between bakes, since its compiled code and its cache make the next one quicker.
 */
import { type ChildProcess, fork } from 'node:child_process';
import { siblingScript } from './home.ts';
import type { BakeListener, BakeOrder, ChildMessage, Outcome, ParentMessage } from './outcome.ts';
import { diskFiles } from './sources.ts';

/** A bake notices that it is canceled only between jobs. After this long, a fresh process is the quicker way. */
const CANCEL_MS = 1000;

/**
 * Every thread compiles the baker afresh, and left alone, Node 20 spends as long on that as on the bake. These make it
 * inline less and optimize later. Other versions have other compilers, and may refuse a flag that they do not know.
 */
const COMPILER_FLAGS = process.versions.v8.startsWith('11.')
  ? [
      '--max-inlined-bytecode-size-cumulative=200',
      '--max-inlined-bytecode-size-absolute=1000',
      '--no-turbo-loop-peeling',
      '--interrupt-budget=200000',
    ]
  : [];

const MORE_MEMORY =
  'Split the level, use fewer --threads, or allow more with NODE_OPTIONS=--max-old-space-size=8192.';

function whyItStopped({ signalCode, exitCode }: ChildProcess, complaint: string): string {
  if (/out of memory|allocation failed/i.test(complaint)) return `It ran out of memory. ${MORE_MEMORY}`;
  if (signalCode === 'SIGKILL')
    return `It was killed with SIGKILL, as the system does when memory runs out. ${MORE_MEMORY}`;
  if (signalCode) return `It was ended by ${signalCode}. Bake again.`;
  return /^.*error\b.*:.*$/im.exec(complaint)?.[0] ?? `It exited with code ${exitCode}.`;
}

export class BakeProcess {
  private readonly child: ChildProcess;
  /** Settles with the reason, when the process is gone. */
  private readonly ended: Promise<string>;

  constructor(threads: number) {
    const { path, execArgv } = siblingScript('bake-child');
    const child = fork(path, [String(threads)], {
      execArgv: [
        ...process.execArgv.filter((flag) => /^--max.old.space.size=/.test(flag)),
        ...execArgv,
        ...COMPILER_FLAGS,
      ],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let complaint = '';
    child.stderr?.on('data', (text) => {
      complaint += text;
    });
    child.on('error', (error) => {
      complaint += `Error: ${error.message}`;
    });
    this.child = child;
    this.ended = new Promise((resolve) => child.on('close', () => resolve(whyItStopped(child, complaint))));
  }

  get isAlive(): boolean {
    return this.child.connected && !this.child.killed;
  }

  /** One at a time. A bake that `signal` cancels has no outcome. */
  async bake(order: BakeOrder, listener: BakeListener, signal?: AbortSignal): Promise<Outcome | undefined> {
    const { child } = this;
    const send = (message: ParentMessage) => child.send(message, () => {});
    let timer: NodeJS.Timeout | undefined;
    const cancel = () => {
      send('cancel');
      timer = setTimeout(() => this.stop(), CANCEL_MS);
    };
    signal?.addEventListener('abort', cancel);
    const finished = new Promise<Outcome | undefined>((resolve) => {
      child.on('message', (message: ChildMessage) => {
        if (message.kind === 'end') resolve(message.outcome);
        else if (signal?.aborted) return;
        else if (message.kind === 'progress') listener.onProgress?.(message.stage, message.fraction);
        else if (message.kind === 'sources') listener.onSources?.(message.sources);
        else if (message.kind === 'warning') listener.onWarning?.(message.warning);
        else listener.onDraft?.(message.draft);
      });
    });
    send(order);
    const result = await Promise.race([finished, this.ended]);
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    child.removeAllListeners('message');
    if (signal?.aborted) return undefined;
    if (typeof result !== 'string') return result;
    // So that saving the level tries again.
    const files = diskFiles();
    await files.read(order.level).catch(() => {});
    return { sources: files.sources(), error: `${order.level}: the baker stopped early. ${result}` };
  }

  stop(): void {
    this.child.kill();
  }
}
