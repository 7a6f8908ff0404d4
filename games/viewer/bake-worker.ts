/**
 * Bakes one dropped level away from the page, or does jobs for the worker that bakes it. A file is read only if
 * the level asks for it.
 */
import {
  type Baked,
  bakeLevel,
  type Files,
  memoryFiles,
  serveBakeJobs,
  settingsWithRooms,
  summaryLines,
} from 'enfilade/bake';
import { InputError, writePack } from 'enfilade/pack';
import { bytesOf, type DroppedFiles } from './dropped-files.ts';
import type { Report } from './library.ts';

export interface BakeRequest {
  level: string;
  files: DroppedFiles;
}

/** The message's ports lead to the other workers. A worker that is sent no order does jobs for its one port. */
export type BakeOrder = (BakeRequest & { draftFirst: boolean }) | undefined;

export type BakeReply =
  { stage: string; fraction: number } | { error: string } | { bytes: Uint8Array; report: Report };

function lazyFiles(dropped: DroppedFiles): Files {
  // Each file's content here is its own path, which lets `memoryFiles` do the listing and the matching.
  const index = memoryFiles(new Map([...dropped.keys()].map((path) => [path, path])));
  return {
    list: index.list,
    async read(path) {
      const key = await index.read(path);
      const file = key && dropped.get(new TextDecoder().decode(key));
      return file && bytesOf(file, path);
    },
  };
}

const reply = (message: BakeReply) => postMessage(message);

function sendPack({ pack, summary }: Baked, more: Partial<Report>): void {
  const report = { summary: summaryLines(summary), warnings: summary.warnings, ...more };
  reply({ bytes: writePack(pack), report });
}

self.onmessage = async ({ data: order, ports }: MessageEvent<BakeOrder>) => {
  if (!order) return serveBakeJobs(ports[0]);
  const { level } = order;
  const files = lazyFiles(order.files);
  try {
    const baked = await bakeLevel(level, files, {
      textures: '.',
      workers: [...ports],
      onProgress: (stage, fraction) => reply({ stage, fraction }),
      onDraft: order.draftFirst ? (draft) => sendPack(draft, { draft: true }) : undefined,
    });
    // Settings that cannot take the rooms are no reason to lose the level.
    sendPack(baked, { rooms: await settingsWithRooms(level, files, baked).catch(() => undefined) });
  } catch (error) {
    reply({ error: error instanceof InputError ? error.message : `${level}: the bake failed (${error}).` });
  }
};
