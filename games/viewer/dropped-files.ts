import { InputError } from 'enfilade/pack';

/** The files of a drop or of a file dialog, folders and all, by their paths with `/` between folders. */
export type DroppedFiles = Map<string, File>;

/** What systems and tools leave in a folder. */
const CLUTTER = /(^|\/)(\.|(__MACOSX|node_modules|autosave)(\/|$))/;

export const withoutClutter = (entries: (readonly [string, File])[]): DroppedFiles =>
  new Map(entries.filter(([path]) => !CLUTTER.test(path)));

export const pickedFiles = (list: Iterable<File>): DroppedFiles =>
  withoutClutter([...list].map((file) => [file.webkitRelativePath || file.name, file]));

async function collect(entry: FileSystemEntry, into: DroppedFiles): Promise<void> {
  const path = entry.fullPath.replace(/^\//, '');
  if (CLUTTER.test(path)) return;
  if (entry.isFile) {
    into.set(
      path,
      await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    );
    return;
  }
  // A reader hands over a hundred entries at a time.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => collect(child, into)));
  }
}

/** Call it during the drop event: the browser empties `transfer` afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<DroppedFiles> {
  const folders = [...transfer.items]
    .map((item) => item.webkitGetAsEntry())
    .filter((entry) => entry?.isDirectory);
  const files = pickedFiles(
    [...transfer.files].filter(({ name }) => !folders.some((folder) => folder?.name === name)),
  );
  await Promise.all(folders.map((folder) => collect(folder as FileSystemEntry, files)));
  return files;
}

export async function bytesOf(file: File, name = file.name): Promise<Uint8Array> {
  const unreadable = (): never => {
    throw new InputError(name, 'it has changed or moved since it was dropped. Drop it again.');
  };
  return new Uint8Array(await file.arrayBuffer().catch(unreadable));
}
