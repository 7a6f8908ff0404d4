/** `enfilade/bake`: turns a level into a room pack. It runs in Node and in a worker. */
export { type Files, memoryFiles } from '../import/files.ts';
export { type Draft, readDraft } from '../modding/draft.ts';
export { moddingZip } from '../modding/folder.ts';
export { type BakeOptions, bakeLevel } from './level.ts';
export { settingsWithRooms } from './room-settings.ts';
export type { Baked } from './scene.ts';
export { type BakeSummary, summaryLines } from './summary.ts';
export { serveBakeJobs } from './threads.ts';
