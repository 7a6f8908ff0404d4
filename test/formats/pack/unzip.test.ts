import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { unzip, unzipAsync } from '../../../formats/pack/unzip.ts';

/** A zip of one file, whose name is these bytes. */
function named(name: Buffer, extra = {}) {
  const standIn = '@'.repeat(name.length);
  const zip = Buffer.from(zipSync({ [standIn]: [Uint8Array.of(1), { extra }] }, { mtime: '2020-01-01' }));
  for (let at = zip.indexOf(standIn); at >= 0; at = zip.indexOf(standIn)) name.copy(zip, at);
  return [...unzip(zip, 'a.zip').keys()];
}

function unicodePath(old: Buffer, path: string) {
  const field = Buffer.from(`\x01....${path}`);
  field.writeUInt32LE(crc32(old), 1);
  return { 28789: field };
}

it.each([unzip, unzipAsync])("reads Info-ZIP's Zip64 (%#)", async (read) => {
  const files = await read(
    readFileSync(new URL('../../fixtures/imports/zip64.zip', import.meta.url)),
    'a.zip',
  );
  expect([...files.values()].map(({ length }) => length)).toEqual([0, 45, 0, 90]);
});

it('reads all of code page 437', () => {
  expect(named(Buffer.from('stra\xe1e\xf8\xab.png', 'latin1'))).toEqual(['straße°½.png']);
});

it('takes a name from the Unicode Path field, unless the entry has been renamed since', () => {
  const name = Buffer.from('____.png');
  expect(named(name, unicodePath(name, 'ключ.png'))).toEqual(['ключ.png']);
  expect(named(name, unicodePath(Buffer.from('old.png'), 'ключ.png'))).toEqual(['____.png']);
});
