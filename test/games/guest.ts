/**
 * Plays the sample with a keyboard. It reads the game to see where it is, but changes it only by key presses
 * and by letting time pass. Walking runs steps without frames, since drawing is what costs.
 */
export function guestAt(page) {
  const { keyboard } = page;
  const keys = { use: 'KeyE' };
  const wait = (seconds) => page.evaluate((steps) => game.step(steps), Math.round(seconds * 60));
  const menu = () => page.evaluate(() => night.screen.menu);

  /** A frame of one step follows, which menus need. */
  async function press(key) {
    await keyboard.press(key);
    await page.evaluate(() => advance(1, 17));
  }

  async function choose(label) {
    await page.evaluate(() => advance(1, 17));
    const { labels, focus } = await menu();
    const rows = labels.indexOf(label) - labels.indexOf(focus);
    if (!labels.includes(label)) throw new Error(`The menu has no "${label}", only ${labels}.`);
    for (let row = 0; row < Math.abs(rows); row++) await press(rows > 0 ? 'ArrowDown' : 'ArrowUp');
    await press('Enter');
  }

  /** Starts a new game, and skips its opening. */
  async function newGame() {
    await choose('New game');
    await wait(0.5);
    await press('Escape');
    await page.evaluate(() => advance(1, 17));
  }

  /** Reads on until there is a choice, or the talk is over. Returns each line that was said. */
  async function listen() {
    const lines = new Set();
    for (let now = await menu(); now; now = await menu()) {
      lines.add(now.text);
      if (now.focus) break;
      await press('Enter');
    }
    await page.evaluate(() => advance(1, 17));
    return [...lines];
  }

  async function hold(key, steps) {
    if (steps === 0) return;
    await keyboard.down(key);
    await wait(steps / 60);
    await keyboard.up(key);
  }

  /** With no `y` it looks level. */
  async function face([x, z], y = undefined) {
    const [eyeX, eyeY, eyeZ, yaw, pitch] = await page.evaluate(() => game.player.pose);
    const degrees = (across, along) => (Math.atan2(across, along) * 180) / Math.PI;
    const turn = ((((degrees(eyeX - x, eyeZ - z) - yaw) % 360) + 540) % 360) - 180;
    const tilt = degrees((y ?? eyeY) - eyeY, Math.hypot(x - eyeX, z - eyeZ)) - pitch;
    // At the usual look speed, a key turns 2.75° a step and tilts 1.65°.
    await hold(turn > 0 ? 'ArrowLeft' : 'ArrowRight', Math.round(Math.abs(turn) / 2.75));
    await hold(tilt > 0 ? 'PageUp' : 'PageDown', Math.round(Math.abs(tilt) / 1.65));
  }

  /** Runs through points given as x and z, and opens the doors in the way. Stops early if the widow catches it. */
  async function runThrough(...points) {
    for (const point of points) {
      for (let tries = 0, ended = ''; ended !== 'there'; tries++) {
        if (tries > 12)
          throw new Error(`Stuck at ${await page.evaluate(() => game.player.position)}, bound for ${point}.`);
        await face(point);
        await keyboard.down('ShiftLeft');
        await keyboard.down('KeyW');
        ended = await page.evaluate(([x, z]) => {
          const { player } = game;
          const left = () => Math.hypot(player.position[0] - x, player.position[2] - z);
          for (let step = 0, before = Infinity; step < 90 && (step < 20 || left() < before); step++) {
            before = left();
            game.step();
            if (night.phase === 'fainting') return 'caught';
            if (left() < 0.3) return 'there';
            if (game.doors.some((door) => door.thing === player.target && !door.opening)) return 'door';
          }
        }, point);
        await keyboard.up('KeyW');
        await keyboard.up('ShiftLeft');
        if (ended === 'caught') return;
        if (ended === 'door') await hold(keys.use, 55);
        else await wait(0.15);
      }
    }
  }

  async function use(name) {
    const [x, y, z] = await page.evaluate(
      (wanted) => game.pack.entities.find((entity) => entity.name === wanted).position,
      name,
    );
    await face([x, z], y);
    await wait(0.05);
    await press(keys.use);
  }

  return { keys, wait, menu, press, choose, newGame, listen, face, hold, runThrough, use };
}

/** The progress, and where the player is. */
export const stateOf = (page) =>
  page.evaluate(() => ({
    ...night.progress,
    phase: night.phase,
    room: game.roomAt(game.player.pose)?.name,
    torch: !!game.flashlight,
  }));
