/**
 * The tables that a level or a model may lack, each a file of plain numbers. Listing one here, under its key in
 * `Level` or `Model`, has it read and written. `validate.ts` checks it, and `join/` joins it.
 */
import type { Level, Model } from './types.ts';

interface TableType<Table> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Table;
  BYTES_PER_ELEMENT: number;
}

export type OptionalTables<Owner> = { [Key in keyof Owner]?: TableType<Owner[Key] & ArrayBufferView> };

/** Each is the file `level/KEY.bin`, in lower case. */
export const LEVEL_TABLES: OptionalTables<Level> = {
  collisionSurfaces: Uint32Array,
  probeSides: Uint32Array,
  lampColors: Uint32Array,
  probeLampColors: Uint32Array,
  propLampColors: Uint32Array,
};

/** Each is the file `models/NAME.KEY`, in lower case. */
export const MODEL_TABLES: OptionalTables<Model> = { lampColors: Uint32Array };

export const levelTablePath = (key: string): string => `level/${key.toLowerCase()}.bin`;

export const modelTablePath = (name: string, key: string): string => `models/${name}.${key.toLowerCase()}`;

/** Whether a path in a pack is one of a model's files. */
export function isModelFile(path: string): boolean {
  const endings = ['json', 'bin', 'tracks', ...Object.keys(MODEL_TABLES)];
  return path.startsWith('models/') && endings.some((ending) => path.endsWith(`.${ending.toLowerCase()}`));
}

export const listTables = <Owner>(tables: OptionalTables<Owner>) =>
  Object.entries(tables) as [keyof Owner & string, TableType<ArrayBufferView>][];
