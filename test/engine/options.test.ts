import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkOptions, DEFAULT_OPTIONS, inHeadset } from '../../engine/core/options.ts';
import { InputError } from '../../formats/pack/error.ts';
import { seeded } from '../support/random.ts';

test('any part may be left out, and changes add up', () => {
  const first = checkOptions({ look: { fog: { far: 9 } }, fov: undefined });
  const second = checkOptions({ look: { fog: { color: [1, 0, 0] }, snap: false } }, first);
  expect(second).toEqual({
    ...DEFAULT_OPTIONS,
    look: { ...DEFAULT_OPTIONS.look, snap: false, fog: { color: [1, 0, 0], near: 2, far: 9 } },
  });
  expect(checkOptions({ look: { fog: null, snap: true } }, second)).toEqual(DEFAULT_OPTIONS);
});

test('the result is frozen, and what was passed in is not', () => {
  const resolution = [256, 224];
  const options = checkOptions({ resolution });
  resolution[0] = 1;
  expect(options.resolution).toEqual([256, 224]);
  expect(() => Object.assign(options.look, { snap: false })).toThrow(TypeError);
});

test('a headset gets the game’s options with its own laid over them', () => {
  const options = checkOptions({ look: { dither: false, fog: { far: 9 } }, xr: { look: { affine: 0.5 } } });
  expect(inHeadset(options).look).toMatchObject({ dither: false, snap: false, affine: 0.5, fog: { far: 9 } });
  expect(inHeadset(options).cull).toMatchObject({ strategy: 'adjacency', depth: 'auto' });
});

describe('a mistake is named, with the remedy', () => {
  test.each([
    [{ resolutoin: [1, 1] }, 'there is no option "resolutoin". Did you mean "resolution"?'],
    [{ look: { ditter: true } }, 'there is no option "look.ditter". Did you mean "look.dither"?'],
    [{ strategy: 'none' }, 'there is no option "strategy". Did you mean "cull.strategy"?'],
    [{ xr: { snap: true } }, 'Did you mean "xr.look.snap"?'],
    [{ look: { fog: { colour: '#000000' } } }, 'Did you mean "look.fog.color"?'],
    [{ cull: { strategy: 'portals' } }, 'cull.strategy is "portals", and must be "portal" or "adjacency"'],
    [{ cull: { depth: 1.5 } }, 'cull.depth is 1.5, and must be "auto" or a whole number from 0.'],
    [{ fov: Number.NaN }, 'fov is NaN, and must be a number from 1 to 179.'],
    [{ resolution: [320] }, 'resolution is [320], and must be [width, height]'],
    [{ look: { fog: true } }, 'look.fog is true, and must be null or {color, near, far}.'],
    [{ look: { fog: { near: 30 } } }, 'look.fog.far is 20, and must be more than near, which is 30.'],
    [{ look: { fog: { color: [255, 0, 0] } } }, '[red, green, blue] from 0 to 1'],
    [{ props: { shadowSegments: 17 } }, 'a whole number from 1 to 16'],
    [JSON.parse('{"__proto__": {"fov": 1}}'), 'there is no option "__proto__"'],
    [[], 'must be an object'],
  ])('%j', (changes, message) => {
    expect(() => checkOptions(changes)).toThrow(message);
  });
});

test('mutated options give either valid options or an InputError', () => {
  const random = seeded(9);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const junk = [
    null,
    undefined,
    0,
    -1,
    1e99,
    Number.NaN,
    '',
    'auto',
    true,
    [],
    [1, 2],
    [[]],
    {},
    { far: 1 },
    1n,
  ];
  junk.push(Symbol('s'), () => {}, Object.create(null), new Array(2));
  const outcomes = { accepted: 0, refused: 0 };
  for (let i = 0; i < Number(process.env.ENFILADE_FUZZ ?? 3000); i++) {
    const changes = structuredClone(DEFAULT_OPTIONS);
    let part = changes;
    for (let key = pick(Object.keys(part)); random() < 0.8; key = pick(Object.keys(part))) {
      if (part[key]?.constructor === Object) part = part[key];
    }
    part[random() < 0.9 ? pick(Object.keys(part)) : pick(['constructor', '', 'fog'])] = pick(junk);
    let options = null;
    try {
      options = checkOptions(changes);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
    outcomes[options ? 'accepted' : 'refused']++;
    if (options) expect(checkOptions(JSON.parse(JSON.stringify(options)))).toEqual(options);
  }
  expect(Math.min(outcomes.accepted, outcomes.refused)).toBeGreaterThan(100);
});

test('the page of options has a row for each, under its heading', () => {
  const page = readFileSync(new URL('../../docs/options.md', import.meta.url), 'utf8');
  const rowsUnder = (heading) => {
    const section = page.split('\n## ').find((part) => part.startsWith(heading));
    return [...section.matchAll(/^\| `(\w+)` \|/gm)].map(([, key]) => key).sort();
  };
  const { look, cull, props, xr, ...picture } = DEFAULT_OPTIONS;
  expect(rowsUnder('The picture')).toEqual(Object.keys(picture).sort());
  for (const [name, group] of Object.entries({ look, cull, props, xr }))
    expect(rowsUnder(`\`${name}\``)).toEqual(Object.keys(group).sort());
});
