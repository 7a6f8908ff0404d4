/** `enfilade/bake`: turns a level into a room pack. It runs in Node and in a worker. */

export { type BakeOptions, bakeLevel } from './bake/level.ts';
export { settingsWithRooms } from './bake/room-settings.ts';
export type { Baked } from './bake/scene.ts';
export { type BakeSummary, summaryLines } from './bake/summary.ts';
export { serveBakeJobs } from './bake/threads.ts';
export { type Files, memoryFiles } from './import/files.ts';
export { type Draft, readDraft } from './modding/draft.ts';
export { moddingZip } from './modding/folder.ts';
