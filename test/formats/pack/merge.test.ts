import { expect, test } from 'vitest';
import { emptyPack } from '../../../formats/pack/empty.ts';
import { mergePacks } from '../../../formats/pack/index.ts';
import { entity, samplePack, texture } from './sample.ts';

const mod = (name, parts, about = {}) => ({ ...emptyPack(name), ...parts, about: { name, ...about } });

test('the later pack wins for each texture, model, sound and entity, and leaves the rest', () => {
  const base = samplePack();
  const model = { ...base.models.get('figure'), lit: true };
  const sound = { format: 'ogg', bytes: Uint8Array.of(9) };
  const merged = mergePacks([
    base,
    mod('first', { textures: new Map([['moss', texture(4, 1)]]), models: new Map([['figure', model]]) }),
    mod('second', {
      textures: new Map([['moss', texture(16, 2)]]),
      sounds: new Map([['creak', sound]]),
      entities: [entity('gate', { class: 'statue' }), entity('lamp')],
    }),
  ]);
  expect(merged.textures.get('moss')).toEqual(texture(16, 2));
  expect(merged.textures.get('sky')).toEqual(texture(16));
  expect([merged.models.get('figure'), merged.sounds.get('creak')]).toEqual([model, sound]);
  expect(merged.entities.map((each) => `${each.name} ${each.class}`)).toEqual(['gate statue', 'lamp door']);
  expect(base).toEqual(samplePack());
});

test("a later TIM wins over an earlier pack's PNG", () => {
  const png = mod('png', { pngs: new Map([['moss', Uint8Array.of(1)]]) });
  const tim = mod('tim', { textures: new Map([['moss', texture(4)]]) });
  expect(mergePacks([samplePack(), png, tim]).pngs.size).toBe(0);
  expect(mergePacks([samplePack(), tim, png]).pngs.size).toBe(1);
});

test('a mod can take an entity away', () => {
  expect(mergePacks([samplePack(), mod('bare', {}, { removes: ['gate'] })]).entities).toEqual([]);
});

test.each([
  [/^b\.zip: needs the pack "annex"/, mod('b', {}, { needs: ['sample', 'annex'] })],
  [/^b\.zip: entity "x" needs model "ghost"/, mod('b', { entities: [entity('x', { model: 'ghost' })] })],
  [/^b\.zip: door "x" needs portal 5/, mod('b', { entities: [entity('x', { portals: [5] })] })],
])('a mod that cannot work is refused by name: %s', (message, broken) => {
  expect(() => mergePacks([samplePack(), broken], ['a.zip', 'b.zip'])).toThrow(message);
});

test('mods with no level under them are refused', () => {
  expect(() => mergePacks([mod('paint', {})])).toThrow(/^paint: has no level/);
});
