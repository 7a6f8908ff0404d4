/** Plays the dungeon with a keyboard. It reads the game to decide, and changes it only by keys and by letting time pass. */

/** Runs in the page. Gives the keys to hold next, and for how many steps. */
function decide() {
  const { player } = game;
  const { hero, foes } = delve;
  const across = ([x, , z]) => Math.hypot(x - player.position[0], z - player.position[2]);
  const turnTo = ([x, , z]) => {
    const yaw = (Math.atan2(player.position[0] - x, player.position[2] - z) * 180) / Math.PI;
    return ((((yaw - player.yaw) % 360) + 540) % 360) - 180;
  };
  /** A key turns 2.75° a step. */
  const face = (point, slack, keys) => {
    const turn = turnTo(point);
    if (Math.abs(turn) < slack) return { keys, steps: 6 };
    return { keys: [turn > 0 ? 'ArrowLeft' : 'ArrowRight'], steps: Math.round(Math.abs(turn) / 2.75) };
  };
  const inSight = ({ position }) => {
    const toward = position.map((part, axis) => (part - player.position[axis]) / across(position));
    return !game.raycast(player.pose, toward, across(position), 0.1, { things: [] });
  };
  const walkTo = (goal) => {
    const path = findPath(game, player.position, goal);
    if (!path) throw new Error(`No way from ${player.position} to ${goal}.`);
    return face(path.find((point) => across(point) > 0.35) ?? goal, 8, ['KeyW']);
  };
  const wield = (weapon, then) => (hero.weapon === weapon ? then : { keys: ['KeyQ'], steps: 2 });

  if (delve.phase !== 'playing') return undefined;
  if (hero.health <= 50 && hero.bag.potion) return { keys: ['KeyF'], steps: 2 };
  const near = [...foes.keys()].sort((a, b) => across(a.position) - across(b.position));
  const foe = near.find((thing) => across(thing.position) < 9 && inSight(thing));
  if (foe && across(foe.position) < 2.1) return wield('sword', face(foe.position, 15, ['Space']));
  if (foe?.model === 'hexer' && hero.bag.bolts) return wield('crossbow', face(foe.position, 1.5, ['Space']));
  const drop = game.things.find(
    (thing) =>
      thing.model in hero.bag && thing.position[1] < 0.5 && across(thing.position) < 3 && inSight(thing),
  );
  if (drop && !foe) return face(drop.position, 8, ['KeyW']);
  if (near.length) return walkTo((foe ?? near[0]).position);

  // The key may lie on a table and the door is in a wall, so it stands on the side of the room's middle.
  const wanted = game.pack.entities.find((entity) =>
    hero.bag.key ? entity.class === 'descent' : entity.name === 'key',
  );
  const [x, , z] = wanted.position;
  const angle = Math.atan2(Math.round(x / 8) * 8 - x, Math.round(z / 8) * 8 - z);
  const stand = [x + Math.sin(angle) * 1.2, 0, z + Math.cos(angle) * 1.2];
  return across(wanted.position) < 1.8 ? face(wanted.position, 8, ['KeyW', 'KeyE']) : walkTo(stand);
}

/** Fights until the floor is left, the hero is dead or the time is up. Returns the hero's lowest health. */
export async function fightThrough(page, mostSeconds) {
  const { keyboard } = page;
  let [seconds, lowest] = [0, Infinity];
  for (
    let move = await page.evaluate(decide);
    move && seconds < mostSeconds;
    move = await page.evaluate(decide)
  ) {
    for (const key of move.keys) await keyboard.down(key);
    const health = await page.evaluate((steps) => game.step(steps) ?? delve.hero.health, move.steps);
    for (const key of move.keys) await keyboard.up(key);
    seconds += move.steps / 60;
    lowest = Math.min(lowest, health);
  }
  return { lowest };
}
