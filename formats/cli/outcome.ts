/** What the command and the Vite plugin ask of the process that bakes, and what they hear back. */
import type { SourceFile } from './sources.ts';

/** The flags that bear on the result. */
export interface LevelFlags {
  scale?: number;
  textures?: string;
  palette?: string;
  draft?: boolean;
  writeRooms?: boolean;
}

export interface BakedFile {
  bytes: Uint8Array;
  summary: string[];
  warnings: string[];
  /** With `writeRooms`, unless the level marks its own. */
  settings?: { path: string; text: string };
}

/** A failure is a result too, since its sources must still be watched. */
export type Outcome = { sources: SourceFile[] } & (BakedFile | { error: string });

export interface BakeListener {
  onProgress?(stage: string, fraction: number): void;
  /** As soon as the level has been read. */
  onSources?(sources: SourceFile[]): void;
  /** Likewise, for the warnings from reading it. The outcome repeats them. */
  onWarning?(warning: string): void;
  /** With this, a draft comes first whenever rooms or light must be worked out. */
  onDraft?(draft: BakedFile): unknown;
}

export interface BakeOrder {
  level: string;
  flags: LevelFlags;
  draftFirst: boolean;
  /** Only results of the same scope are reused. */
  scope: string;
  cacheFolder?: string;
}

export type ParentMessage = BakeOrder | 'cancel';

export type ChildMessage =
  | { kind: 'progress'; stage: string; fraction: number }
  | { kind: 'sources'; sources: SourceFile[] }
  | { kind: 'warning'; warning: string }
  | { kind: 'draft'; draft: BakedFile }
  | { kind: 'end'; outcome?: Outcome };
