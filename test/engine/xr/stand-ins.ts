/**
 * Input sources that the emulator lacks, made as the WebXR Device API and its Gamepads Module describe them, and
 * a player who works each kind. It all runs in the page.
 */
import { addScaled, rotate, subtract, turnByAngles, turnToFace } from '../../../engine/index.ts';
import { pass, patch } from './page.ts';

const HEAD = [0, 1.6, 0];
/** Metres above the middle of the panel. */
const ROW_HEIGHTS = { start: -0.015, settings: -0.06 };
const sources = [];

/** Hides the emulator's controllers behind `sources`, until the returned function is called. */
export function takeOverInput() {
  const { getPose } = XRFrame.prototype;
  const undos = [
    patch(headset.activeSession, 'inputSources', { get: () => sources }),
    patch(XRFrame.prototype, 'getPose', {
      value(space, base) {
        return space.standIn ? poseOf(space) : getPose.call(this, space, base);
      },
    }),
  ];
  return () => {
    sources.length = 0;
    for (const undo of undos) undo();
  };
}

function poseOf({ position: [x, y, z], rotation }) {
  const orientation = { x: rotation[0], y: rotation[1], z: rotation[2], w: rotation[3] };
  return { transform: new XRRigidTransform({ x, y, z }, orientation) };
}

const send = (type, inputSource) =>
  headset.activeSession.dispatchEvent(
    Object.assign(new Event(type), { inputSource, frame: { getPose: poseOf } }),
  );

const spaceAt = (position) => ({ standIn: true, position, rotation: [0, 0, 0, 1] });

/** Placeholders are kept in the middle of a gamepad's lists, and cut from their ends. */
const trimmed = (list = []) => list.slice(0, list.findLastIndex(Boolean) + 1);

/** A player with the controllers of a profile from the registry: a pair, or with `lone` the main one only. */
export function withProfile(profile, lone = false) {
  const [left, right] = ['left', 'right'].map((side) => {
    const [, layout] = Object.entries(profile.layouts).find(([hands]) => hands.includes(side));
    const [buttons, axes] = [trimmed(layout.gamepad.buttons), trimmed(layout.gamepad.axes)];
    const gamepad = {
      mapping: layout.gamepad.mapping,
      buttons: buttons.map(() => ({ value: 0 })),
      axes: axes.map(() => 0),
    };
    const source = {
      handedness: side,
      targetRayMode: 'tracked-pointer',
      targetRaySpace: spaceAt([side === 'left' ? -0.2 : 0.2, 1.3, -0.2]),
      profiles: [profile.profileId, ...(profile.fallbackProfileIds ?? [])],
      gamepad,
    };
    return { source, gamepad, buttons, axes, select: buttons.indexOf(layout.selectComponentId) };
  });
  sources.splice(0, Infinity, ...(lone ? [] : [left.source]), right.source);
  const hold = (change, frames) => {
    change(1);
    pass(frames);
    change(0);
    pass(3);
  };
  const press = ({ gamepad }, index) => hold((value) => (gamepad.buttons[index].value = value), 3);
  const tilt = ({ gamepad, axes }, x, y, frames) =>
    hold((value) => gamepad.axes.splice(axes.length - 2, 2, x * value, y * value), frames);
  const player = pointingPlayer(right.source.targetRaySpace, (down) => {
    right.gamepad.buttons[right.select].value = down;
    send(down ? 'selectstart' : 'selectend', right.source);
  });
  player.press = (side, id) => press({ left, right }[side], { left, right }[side].buttons.indexOf(id));
  if (right.axes.length) {
    player.turnRight = () => tilt(right, 1, 0, 3);
    player.advance = () => {
      player.point([0, 0, -3]);
      if (lone) tilt(right, 0, -1, 4);
      else tilt(left, 0, -1, 60);
    };
  }
  const pad = right.buttons.indexOf('xr-standard-touchpad');
  const clickPad = (y) => () => {
    right.gamepad.axes[1] = y;
    press(right, pad);
    right.gamepad.axes[1] = 0;
  };
  if (pad >= 0) Object.assign(player, { a: clickPad(0), b: clickPad(0.6) });
  for (const name of ['a', 'b'])
    if (right.buttons.includes(`${name}-button`))
      player[name] = () => player.press('right', `${name}-button`);
  return player;
}

/** A player with gaze and pinch. The source exists only during a pinch, and starts at the eyes. */
export function withGaze() {
  const space = spaceAt(HEAD);
  sources.length = 0;
  const pinch = (down) => {
    if (down)
      sources.push({
        handedness: 'none',
        targetRayMode: 'transient-pointer',
        targetRaySpace: space,
        profiles: [],
      });
    send(down ? 'selectstart' : 'selectend', down ? sources[0] : sources.pop());
  };
  return pointingPlayer(space, pinch, 0);
}

/** A player with the emulator's own bare hands. */
export function withHands() {
  const { right } = headset.hands;
  headset.primaryInputMode = 'hand';
  right.position.set(0.2, 1.3, -0.2);
  const space = {
    position: [0.2, 1.3, -0.2],
    set rotation(value) {
      right.quaternion.set(...value);
    },
  };
  return pointingPlayer(space, (down) => right.updatePinchValue(down));
}

/** Does everything by pointing and selecting. A tap lasts `tapFrames`, which may be none. Points are in the tracked room. */
function pointingPlayer(space, select, tapFrames = 2) {
  const hold = (frames) => {
    select(1);
    pass(frames);
    select(0);
    pass(4);
  };
  const onToolbar = (across) => () => {
    player.point(addScaled([], HEAD, rotate([across * 0.14, 0, -1], turnByAngles([], 0, -44)), 0.9));
    hold(tapFrames);
  };
  const player = {
    point(at) {
      space.rotation = turnToFace([], subtract([], at, space.position));
    },
    hold,
    tap: () => hold(tapFrames),
    advance() {
      player.point([0, 0, -3]);
      hold(30);
    },
    b: onToolbar(-0.5),
    a: onToolbar(0.5),
    turnRight: onToolbar(1.5),
  };
  return player;
}

/** From the title, through its settings and a door, to the pause menu and back. Returns what the player saw. */
export function playThrough(player) {
  const seen = [];
  const note = () => seen.push(hud.menu?.title ?? game.roomAt().name);
  const pick = (height) => {
    const middle = addScaled([], HEAD, subtract([], game.overlay.panel.position, game.camera.pose));
    player.point(addScaled([], middle, [0, height, 0]));
    player.tap();
    note();
  };
  hud.closeAll();
  game.doors[0].openness = 0;
  game.player.teleport([0, 0, -2.4], 0);
  hud.open(title);
  pass(3);
  note();
  pick(ROW_HEIGHTS.settings);
  player.b();
  note();
  pick(ROW_HEIGHTS.start);
  player.point([0, 1.3, -1.5]);
  player.tap();
  pass(50);
  player.advance();
  pass(15);
  note();
  player.b();
  note();
  player.b();
  note();
  const jumps = [];
  const stop = game.on('jump', () => jumps.push('jump'));
  player.a();
  stop();
  pass(40);
  player.turnRight();
  return [...seen, ...jumps, Math.round(game.player.yaw)];
}
