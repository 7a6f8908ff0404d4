import { existsSync, readFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { usePage } from './use-page.ts';

/** `.ci/install.js` installs it. */
const FONT_FILE = '/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf';
const files = existsSync(FONT_FILE) ? { '/mono.ttf': readFileSync(FONT_FILE) } : {};
const { page, run, frames, keys } = usePage({ files, context: { hasTouch: false } });

const words = () => run(() => shown.map(({ words }) => words));
const onScreen = async () => (await words()).join(' ').replaceAll('\n', ' ');
/** The middle of a text on the page, which shows the picture at twice its size. */
async function placeOf(start) {
  const { left, right, top, bottom } = await run(
    (text) => shown.find(({ words }) => words.startsWith(text)),
    start,
  );
  return [left + right, top + bottom];
}
const outOfPicture = () =>
  run(() =>
    shown.filter(({ left, right, top, bottom }) => left < 0 || top < 0 || right > 320 || bottom > 240),
  );

beforeEach(() => run(() => lib.setTranslations({}) ?? lib.stageUi()));

describe('a menu', () => {
  const open = async (menu) => {
    await run(
      (given) => hud.open({ ...given, items: given.items.map((label) => ({ label, select() {} })) }),
      menu,
    );
    await frames();
  };

  test('keeps its text in view above three choices, however low it is put', async () => {
    const text =
      'The ferryman holds out his hand. He will not take you across for nothing, and he has all night.';
    await open({ title: 'Ferryman', text, top: 160, items: ['Pay', 'Refuse', 'Swim'] });
    expect(await onScreen()).toBe(`Ferryman ${text} Pay ▶ Refuse Swim`);
    expect(await outOfPicture()).toEqual([]);
  });

  test('pages a text that is longer than the picture, and loses none of it', async () => {
    const text = Array.from({ length: 400 }, (_, index) => `w${index}`).join(' ');
    await open({ text, items: ['One', 'Two'] });
    const pages = Number((await words())[1].match(/^1\/(\d)/)[1]);
    const read = [];
    for (let turned = 0; turned < pages; turned++) {
      read.push((await words())[0].replaceAll('\n', ' '));
      expect([await outOfPicture(), await run(() => hud.menu.focus)]).toEqual([[], 'One']);
      await keys('ArrowDown');
    }
    expect([read.join(' '), await run(() => hud.menu.focus)]).toEqual([text, 'Two']);
  });

  test('wraps a long label', async () => {
    const label =
      'Tell him that you have no coin, but that you could row, if he would care to sit down for once.';
    await open({ items: [label, 'Leave'] });
    expect([await onScreen(), await outOfPicture()]).toEqual([`${label} ▶ Leave`, []]);
  });

  test('leaves alone what a row sets after closing it', async () => {
    await run(() => {
      const select = () => {
        hud.close();
        game.player.controlled = false;
      };
      hud.open({ items: [{ label: 'Watch', select }] });
    });
    await frames();
    await keys('Enter');
    await frames(5);
    expect(await run(() => [game.player.controlled, game.paused, game.input.looking])).toEqual([
      false,
      false,
      true,
    ]);
  });

  test('goes to the choice before on a click of ◀, and to the next on ▶', async () => {
    await run(() => {
      const row = { label: 'Size', choice: 'B', choices: ['A', 'B', 'C'], change() {} };
      window.row = row;
      hud.open({ items: [row] });
    });
    await frames();
    const { left, right, top } = await run(() => shown.find(({ words }) => words.startsWith('◀')));
    await page().mouse.click(2 * left + 4, 2 * top + 12);
    expect(await run(() => row.choice)).toBe('A');
    await page().mouse.click(2 * right - 4, 2 * top + 12);
    expect(await run(() => row.choice)).toBe('B');
  });

  test('takes a double click as one: a row to rebind waits for a key, and a new menu is left alone', async () => {
    await run(() => {
      const controls = { items: [{ label: 'Jump', rebind: 'jump' }] };
      hud.open({ items: [{ label: 'Controls', select: () => hud.open(controls) }] });
    });
    await frames();
    const middle = await placeOf('Controls');
    await page().mouse.click(...middle);
    await frames();
    await page().mouse.down({ clickCount: 2 });
    await page().mouse.up({ clickCount: 2 });
    await frames();
    expect(await words()).toEqual(['Jump', 'Space']);
    await page().mouse.dblclick(...middle);
    await frames();
    expect(await words()).toEqual(['Jump', 'Press one…']);
    await keys('KeyJ');
    expect(await words()).toEqual(['Jump', 'J']);
  });

  test('names sticks plainly on every device, and in the words of a translation', async () => {
    const names = await run(() => {
      const hints = (device) => {
        game.input.device = device;
        return ['back', 'run'].map(hud.hint);
      };
      const english = ['touch', 'gamepad', 'xr'].map(hints);
      lib.setTranslations({ 'Left stick {arrow}': 'Lewa gałka {arrow}', LS: '' });
      return [...english, hints('gamepad')];
    });
    expect(names).toEqual([
      ['Stick ↓', 'Stick, pushed far'],
      ['Left stick ↓', 'LS'],
      ['Left stick ↓', 'Left Stick'],
      ['Lewa gałka ↓', 'LS'],
    ]);
  });
});

describe('dialogue', () => {
  const LONG = 'The tide is out, and the causeway is clear until four. '.repeat(5).trim();
  const CHOICES = [
    'Yes',
    'Only if you can promise me that nothing at all lives under the causeway, or beside it',
    'No',
  ];

  beforeEach(() =>
    run(() => {
      window.ann = lib.dialogue(hud, { speaker: 'Ann', portrait: 'face' });
      window.answer = undefined;
    }),
  );
  const ask = async (text, choices = CHOICES) => {
    await run(
      (given) => void ann.ask(...given).then((picked) => Object.assign(window, { answer: picked })),
      [text, choices],
    );
    await frames();
  };

  test('types out each page beside the portrait, and then offers its choices', async () => {
    await ask(LONG);
    await frames(8);
    const [name, typed] = await words();
    expect([name, typed]).toEqual(['Ann', 'The tid']);
    expect(await run(() => lib.picture(game.readPixels()).colour([31, 0, 31]))).toBe(64 * 64);
    const pages = [];
    while (pages.length < 9 && !(await run(() => hud.menu.focus))) {
      if (pages.length) await keys('Enter');
      await keys('Enter');
      pages.push((await words())[1].replaceAll('\n', ' '));
    }
    expect([pages.length > 1, pages.join(' ')]).toEqual([true, LONG]);
    expect(await onScreen()).toContain(CHOICES[1]);
    expect(await outOfPicture()).toEqual([]);
    await keys('Escape', 'ArrowDown', 'Enter');
    await frames();
    expect(await run(() => [answer, hud.menu, game.paused, game.player.controlled])).toEqual([
      CHOICES[1],
      undefined,
      false,
      true,
    ]);
  });

  test("answers to the mouse, a gamepad and a controller's ray", async () => {
    const tap = async (control) => {
      await run((name) => game.input.feed(name, 1) ?? game.input.feed(name, 0), control);
      await frames();
    };
    await ask('Well?');
    await page().mouse.click(20, 20);
    await frames();
    await page().mouse.click(...(await placeOf('No')));
    expect(await run(() => answer)).toBe('No');

    await ask('Well?');
    for (const control of ['Pad0', 'Pad13', 'Pad0']) await tap(control);
    expect(await run(() => answer)).toBe(CHOICES[1]);

    await ask('Well?');
    await run(() => {
      game.overlay.panel = { position: [0, 0, -2], rotation: [0, 0, 0, 1], width: 6.4 };
      game.player.ray = { from: [0, 0, 0], direction: [0, 0, -1] };
    });
    await tap('XRRightTrigger');
    await run(
      ([x, y]) => game.player.ray.from.splice(0, 2, (x - 320) / 100, (240 - y) / 100),
      await placeOf('No'),
    );
    await tap('XRRightTrigger');
    expect(await run(() => answer)).toBe('No');
  });

  test('lines keep their order, with no frame between them that lacks a box or frees the player', async () => {
    const seen = await run(async () => {
      const quick = lib.dialogue(hud, { speed: Infinity, pause: false });
      quick.say('one');
      quick.say('two').then(() => quick.say('three'));
      const seen = [];
      game.on('step', () => game.player.controlled && seen.push('free'));
      for (let frame = 0; frame < 9; frame++) {
        game.input.feed('Enter', Number(frame % 3 === 2));
        await lib.framesApart(game, 1);
        seen.push(shown[0]?.words);
      }
      game.input.feed('Enter', 0);
      return seen;
    });
    expect(seen).toEqual(['one', 'two', 'three'].flatMap((line) => [line, line, line]));
  });

  test('gives a locked pointer back afterward', async () => {
    const isLocked = (wanted) =>
      page().waitForFunction(
        (locked) => lib.frames(game, 1) ?? !!document.pointerLockElement === locked,
        wanted,
        { polling: 20 },
      );
    await page().mouse.click(20, 20);
    await isLocked(true);
    await run(() => void lib.dialogue(hud, { speed: Infinity }).say('Hello.'));
    await isLocked(false);
    await keys('Enter');
    await isLocked(true);
    expect(await run(() => document.exitPointerLock() ?? hud.menu)).toBeUndefined();
    await isLocked(false);
  });

  test('closeAll ends a conversation, and a misspelled portrait is one error that frees the player', async () => {
    const seen = await run(async () => {
      let wentOn = false;
      ann.say('one').then(() => {
        wentOn = true;
      });
      ann.say('two');
      hud.closeAll();
      const failure = lib.dialogue(hud, { portrait: 'fase' }).say('three').catch(String);
      await lib.framesApart(game, 4);
      return [wentOn, await failure, hud.menu, game.player.controlled];
    });
    expect(seen).toEqual([
      false,
      expect.stringMatching(/no texture "fase". Did you mean "face"/),
      undefined,
      true,
    ]);
  });
});

describe('text in other scripts', () => {
  /** How each text alone changes a black picture: its lit pixels, and the number of colors that they have. */
  const inkOf = (texts, settings = {}) =>
    run(
      async ([list, given]) => {
        let text;
        const draw = (paint) => paint.rect(0, 0, 320, 240, '#000') ?? paint.text(text ?? '', 8, 8);
        await lib.stageUi({ ...given, draw });
        return list.map((each) => {
          text = each;
          lib.frames(game, 1);
          const pixels = [...new Uint32Array(game.overlay.context.getImageData(0, 0, 120, 40).data.buffer)];
          const lit = pixels.flatMap((pixel, at) => (pixel & 0xffffff ? at : []));
          return { shape: lit.join(), colors: new Set(lit.map((at) => pixels[at])).size };
        });
      },
      [texts, settings],
    );

  test('each kana and kanji has a shape of its own, in hard pixels', async () => {
    // The last has no shape in any font, so it shows what a missing one looks like.
    const ink = await inkOf([...'鍵地下室あぬめカ', '\u{10fffd}']);
    expect(new Set(ink.map(({ shape }) => shape)).size, 'Is a Japanese font installed?').toBe(9);
    expect(ink.slice(0, 8).map(({ colors }) => colors)).toEqual(Array(8).fill(1));
  });

  test.each([
    [
      'Russian',
      'Ключ лежит в подвале, за бочками с вином, и никто его не трогал уже одиннадцать лет.',
      'Вкл',
    ],
    [
      'Polish',
      'Klucz leży w piwnicy, za beczką żółtego wina, i nikt go nie ruszał już od jedenastu lat.',
      'Wł.',
    ],
    ['Japanese', '鍵は地下室のワイン樽の後ろにあります。もう十一年も、誰も触っていません。', 'オン'],
  ])('%s wraps in a menu and in dialogue, beside the translated words of the kit', async (_, text, on) => {
    const expectWrapped = async () => {
      const paragraph = (await words()).find((each) => each.includes('\n'));
      expect([paragraph.replace(/\s/g, ''), await outOfPicture()]).toEqual([text.replace(/\s/g, ''), []]);
    };
    await run(
      ([text, On]) => {
        lib.setTranslations({ On });
        hud.open({ text, items: [{ label: text.slice(0, 4), toggle: true, change() {} }] });
      },
      [text, on],
    );
    await frames();
    await expectWrapped();
    expect(await words()).toContain(on);
    await run((line) => void lib.dialogue(hud, { speed: Infinity, portrait: 'face' }).say(line), text);
    await frames();
    await expectWrapped();
  });

  test.skipIf(!files['/mono.ttf'])(
    "a game's font is ready with the first level, and the system fills its gaps",
    async () => {
      const font = { url: 'mono.ttf', size: 10, lineHeight: 16 };
      const [builtIn] = await inkOf(['Key']);
      const [own, kanji, other] = await inkOf(['Key', '鍵', '室'], { font });
      expect([own.shape === builtIn.shape, kanji.shape === other.shape, own.colors]).toEqual([
        false,
        false,
        1,
      ]);
      await run(() => hud.open({ items: [{ label: 'iiii' }, { label: 'WWWW' }] }));
      await frames();
      const sizes = await run(() =>
        shown.slice(1).map(({ left, right, top, bottom }) => [right - left, bottom - top]),
      );
      expect(sizes).toEqual([
        [23, 16],
        [23, 16],
      ]);
    },
  );

  test('a font that does not load is named in a warning, and costs nothing else', async () => {
    const warning = page().waitForEvent('console', (message) => message.text().startsWith('ui:'));
    const [fallback] = await inkOf(['Key'], { font: { url: 'index.html', size: 8 } });
    expect((await warning).text()).toMatch(/the font "index.html" did not load/);
    expect([fallback]).toEqual(await inkOf(['Key']));
  });
});
