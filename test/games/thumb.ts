/** Checks, on a page of `site.ts` opened as a phone, what the game itself draws: its menus and its touch controls. */
import { LEAST_HEIGHT, phoneFaults, SCREENS } from '../support/phone.ts';

/** How far across the picture every menu has its rows. */
const ACROSS = 0.58;

/** A resize is seen with the browser's own next frame, which the test does not hold back. */
async function settle(page) {
  await page.evaluate(() => dispatchEvent(new Event('resize')));
  const fitted = () => {
    const { options, size, canvas } = game;
    return (
      options.scaling !== 'widen' ||
      Math.abs(size[0] / size[1] - canvas.clientWidth / canvas.clientHeight) < 0.02
    );
  };
  await page.waitForFunction(fitted, null, { polling: 20 });
  await page.evaluate(() => advance(2, 17));
}

/** Runs in the page. Slides a pointer down the canvas and up again, and finds where each row takes the focus. */
function findRows([hud, across]) {
  const { left, top, width, height } = game.canvas.getBoundingClientRect();
  const x = left + width * across;
  const rows = {};
  const slide = (heights, edge) => {
    for (const y of heights) {
      const before = hud.menu.focus;
      game.canvas.dispatchEvent(
        new PointerEvent('pointermove', { clientX: x, clientY: y, pointerType: 'mouse' }),
      );
      const { focus } = hud.menu;
      if (focus !== before && edge) rows[focus] = { ...rows[focus], x, [edge]: y };
    }
  };
  const down = Array.from({ length: height }, (_, y) => top + y);
  // Each slide starts with the focus on the row that it reaches last, so that it sees every row take it.
  slide(down);
  slide(down, 'top');
  slide(down.toReversed());
  slide(down.toReversed(), 'bottom');
  return Object.entries(rows).map(([label, { top, bottom }]) => {
    const y = (top + bottom) / 2;
    return {
      label,
      x,
      y,
      height: bottom - top + 1,
      covered: document.elementFromPoint(x, y) !== game.canvas,
    };
  });
}

/** `hud` is an expression that gives the game's `ui`. */
const rowsInView = async (page, hud: string) =>
  page.evaluate(findRows, [await page.evaluateHandle(hud), ACROSS]);

async function tap(page, x, y) {
  await page.touchscreen.tap(x, y);
  // The tap may have left the page.
  await page.evaluate(() => advance(2, 17)).catch(() => {});
}

/** Every row of the top menu, as it comes into view by taps on the arrows under the rows. It ends at the top again. */
async function* everyRow(page, hud: string) {
  const seen = new Set();
  let turns = 0;
  let rows = await rowsInView(page, hud);
  const underRows = () => Math.max(...rows.map(({ y, height }) => y + height / 2)) + LEAST_HEIGHT / 2;
  const { labels } = await page.evaluate(`${hud}.menu`);
  while (rows.some(({ label }) => !seen.has(label))) {
    yield* rows.filter(({ label }) => !seen.has(label));
    for (const { label } of rows) seen.add(label);
    if (seen.has(labels.at(-1))) break;
    await tap(page, rows[0].x, underRows());
    rows = await rowsInView(page, hud);
    turns++;
  }
  for (; turns > 0; turns--) await tap(page, (rows[0].x / ACROSS) * (1 - ACROSS), underRows());
}

/** What is wrong with the open menu's rows, upright and on its side. */
export async function menuFaults(page, hud: string) {
  const faults = [];
  for (const size of [SCREENS['on its side'], SCREENS.upright]) {
    await page.setViewportSize(size);
    await settle(page);
    const unseen = new Set((await page.evaluate(`${hud}.menu`)).labels);
    for await (const { label, height, covered } of everyRow(page, hud)) {
      unseen.delete(label);
      if (!(height >= LEAST_HEIGHT)) faults.push(`${size.width} wide: "${label}" is ${height} px high`);
      if (covered) faults.push(`${size.width} wide: "${label}" is covered`);
    }
    faults.push(...[...unseen].map((label) => `${size.width} wide: "${label}" cannot be reached`));
  }
  return faults;
}

export async function tapRow(page, hud: string, wanted: string) {
  await settle(page);
  for await (const { label, x, y } of everyRow(page, hud)) if (label === wanted) return tap(page, x, y);
  throw new Error(`The menu has no "${wanted}".`);
}

/** What is wrong with the page's controls once a touch has brought up the stick and the buttons. */
export async function touchFaults(page) {
  const { x, y, width, height } = await page.evaluate(() => game.canvas.getBoundingClientRect().toJSON());
  await tap(page, x + width * 0.6, y + height / 2);
  await page.waitForFunction(
    () => advance(1, 17) ?? game.canvas.nextElementSibling?.querySelector('div'),
    null,
    {
      polling: 50,
    },
  );
  const faults = [];
  const stickCovered = () => {
    const { left, bottom } = game.canvas.getBoundingClientRect();
    const spots = [-40, 0, 40].flatMap((across) =>
      [-40, 0, 40].map((down) => [left + 80 + across, bottom - 80 + down]),
    );
    return spots.some((spot) => document.elementFromPoint(...spot) !== game.canvas);
  };
  const prepare = async () => {
    await page.evaluate(() => scrollTo(0, 0));
    await settle(page);
    if (await page.evaluate(stickCovered)) faults.push('the stick is covered');
  };
  const others = await phoneFaults(page, prepare);
  return [...faults, ...others];
}
