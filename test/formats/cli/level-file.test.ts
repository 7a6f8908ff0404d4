import { expect, it } from 'vitest';
import { bakeFile } from '../../../formats/cli/level-file.ts';
import { scratchFolder } from '../../support/built.ts';
import { writeHouse } from './house.ts';

const folder = scratchFolder();

it('keeps Windows line ends in the settings that it saves rooms into', async () => {
  const level = writeHouse(folder, { 'house.bake.json': '{\r\n  "ambient": 0.5\r\n}\r\n' });
  const { settings } = await bakeFile(level, { writeRooms: true });
  expect(settings.text).toContain('"ambient": 0.5,\r\n  "rooms": [\r\n');
  expect(settings.text).not.toMatch(/[^\r]\n/);
});
