/** `enfilade trenchbroom`: the editor's game configuration, as a folder. */
import { join } from 'node:path';
import { trenchBroomFiles } from '../import/quake/trenchbroom/folder.ts';
import { writeWhole } from './disk.ts';
import { print } from './terminal.ts';

export async function trenchBroom({ output }: { output: string }): Promise<void> {
  for (const [path, bytes] of trenchBroomFiles()) await writeWhole(join(output, path), bytes);
  print(`Wrote the TrenchBroom configuration to ${output}.`);
  print("Copy that folder into the editor's games folder, and its textures folder into your game.");
}
