/** Whether a page can be worked with a thumb: each control is on top at its own center, and high enough to hit. */

/** Options for a Playwright context. The screen is a small phone's. */
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export const SCREENS = { upright: PHONE.viewport, 'on its side': { width: 640, height: 360 } };
export const LEAST_HEIGHT = 40;

/** Runs in the page. */
function inspect(leastHeight: number) {
  const CONTROL = 'a[href], button, input, select, textarea, summary, [role=button]';
  const everything = (root) =>
    [...root.querySelectorAll('*')].flatMap((each) => [
      each,
      ...(each.shadowRoot ? everything(each.shadowRoot) : []),
    ]);
  const nameOf = (each) =>
    (
      each.ariaLabel ||
      each.textContent.replace(/\s+/g, ' ').trim().slice(0, 30) ||
      each.className ||
      each.localName
    ).trim();
  function topAt(x, y, root = document) {
    const top = root.elementFromPoint(x, y);
    return top?.shadowRoot && top.shadowRoot !== root ? topAt(x, y, top.shadowRoot) : top;
  }

  const all = everything(document);
  const modal = all.find((each) => each.matches(':modal'));
  // A finger cannot scroll these, though `scrollIntoView` does.
  const clipped = all.filter((each) => getComputedStyle(each).overflowY === 'hidden');
  const controls = (modal ? everything(modal) : all).filter(
    (each) =>
      (each.matches(CONTROL) || each.onpointerdown || each.onclick) &&
      each.checkVisibility({ visibilityProperty: true }) &&
      !each.closest('[inert]'),
  );

  const faults = controls.flatMap((control) => {
    // A press anywhere on a label works its input.
    const target = control.closest('label') ?? control;
    target.scrollIntoView({ block: 'center', behavior: 'instant' });
    for (const each of clipped) each.scrollTo(0, 0);
    // A link in a sentence may run over two lines.
    const [{ x, y, width, height } = new DOMRect()] = target.getClientRects();
    const top = topAt(x + width / 2, y + height / 2);
    return [
      height < leastHeight - 0.01 && `is ${Math.floor(height)} px high`,
      !target.contains(top) && (top ? `is under "${nameOf(top)}"` : 'is off the screen'),
    ].flatMap((fault) => (fault ? `"${nameOf(target)}" ${fault}` : []));
  });
  if (controls.length === 0) faults.push('the page has no control');
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push('the page is wider than the screen');
  return faults;
}

/**
 * Lists what is wrong with the controls of a page that was opened with `PHONE`, upright and on its side. While a
 * modal dialog is open, only its controls count. `prepare` runs after each turn of the phone, to draw a frame, say.
 */
export async function phoneFaults(page, prepare = undefined) {
  const faults = [];
  for (const [name, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    // The browser's own event waits for a frame, which a test may be holding back.
    await page.evaluate(() => dispatchEvent(new Event('resize')));
    await prepare?.();
    faults.push(...(await page.evaluate(inspect, LEAST_HEIGHT)).map((fault) => `${name}: ${fault}`));
  }
  await page.setViewportSize(PHONE.viewport);
  return faults;
}
