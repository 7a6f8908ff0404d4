/** Bakes one dropped level away from the page. A file is read only if the level asks for it. */
import { bakeLevel, type Files, memoryFiles, summaryLines } from 'enfilade/bake';
import { InputError, writePack } from 'enfilade/pack';
import { bytesOf, type DroppedFiles } from './dropped-files.ts';
import type { Report } from './library.ts';

export interface BakeRequest {
  level: string;
  files: DroppedFiles;
}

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

self.onmessage = async ({ data: { level, files } }: MessageEvent<BakeRequest>) => {
  try {
    const onProgress = (stage: string, fraction: number) => reply({ stage, fraction });
    const { pack, summary } = await bakeLevel(level, lazyFiles(files), { textures: '.', onProgress });
    reply({ bytes: writePack(pack), report: { summary: summaryLines(summary), warnings: summary.warnings } });
  } catch (error) {
    reply({ error: error instanceof InputError ? error.message : `${level}: the bake failed (${error}).` });
  }
};
