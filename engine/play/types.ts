/** What a game sees of the loop, the input, collision, characters and doors. Metres, seconds and degrees. */
import type { Box, Vec3 } from '../../cull/index.ts';
import type { Entity, Geometry, Pose, Quaternion } from '../../formats/pack/index.ts';

/** The part of a thing that collision, doors and smooth drawing work with. */
export interface Body {
  position: Vec3;
  rotation: Quaternion;
  scale: Vec3;
  /** The name of a model in the pack. */
  model?: string;
  readonly geometry?: Geometry;
  /** Whether the model blocks characters and rays. A solid thing that moves carries and pushes characters. */
  solid?: boolean;
  visible: boolean;
  /** Set on the things that the level's entities became. */
  entity?: Entity;
  /** Called when the player uses it. The thing need not be solid. */
  use?(): void;
}

/**
 * For each action, what sets it off: a `KeyboardEvent.code` (`KeyW`), a mouse button (`Mouse0`), a button of
 * the standard gamepad (`Pad0`), one way of a gamepad axis (`Axis1-`), or a name that is passed to `feed`.
 * A name that starts with `Touch` puts a button on touch screens, labelled with the rest (`TouchJump`).
 */
export type Bindings = Record<string, string[]>;

/** Named actions over the keyboard, mouse, gamepad, touch and XR controllers. */
export interface Input {
  /** Read afresh each step, so assign to it to add an action or to rebind one. */
  bindings: Bindings;
  /** Degrees turned for each pixel of mouse movement. Touch and sticks scale with it. */
  sensitivity: number;
  invertY: boolean;
  /** Whether a click locks the pointer and a drag looks around. It reads false while `pointer` is held. */
  looking: boolean;
  /** What the player touched last, for showing the right hints. */
  readonly device: 'keyboard' | 'gamepad' | 'touch' | 'xr';
  /** From 0 to 1. */
  value(action: string): number;
  held(action: string): boolean;
  /** True for one step, however short the press was. */
  pressed(action: string): boolean;
  released(action: string): boolean;
  /** Sets a control of some other device, such as `XRRightTrigger`, from 0 to 1. */
  feed(control: string, value: number): void;
  /** The next control that is pressed, for a screen that rebinds. That press sets off no action. */
  next(): Promise<string>;
  /** The letter on a key of the player's own keyboard, such as `Z` for `KeyW` in France, if the browser has told. */
  keyLabel(code: string): string | undefined;
}

/** An upright cylinder that walks. Set `walk`, and each step moves it. */
export interface Character {
  /** The feet. */
  position: Vec3;
  velocity: Vec3;
  /** The velocity that it tries for. The vertical part counts only when flying. */
  walk: Vec3;
  yaw: number;
  radius: number;
  height: number;
  /** The tallest stair that it climbs. */
  stepHeight: number;
  gravity: number;
  /** Free of gravity. */
  flying: boolean;
  /** False to pass through walls. */
  collides: boolean;
  /** Written by each step, as are the next two. */
  grounded: boolean;
  /** The thing that it stands on, if that is not the level. */
  riding?: Body;
  /** The thing that it last walked into or was pushed by, in that step. */
  touching?: Body;
  /** Follows the character's feet and yaw. */
  thing?: Body;
}

/** The character that the actions steer. */
export interface Player extends Character {
  pitch: number;
  eyeHeight: number;
  walkSpeed: number;
  runSpeed: number;
  /** 0 for no jumping. */
  jumpHeight: number;
  /** How far away a thing can be used. */
  reach: number;
  /** False to ignore the actions and the mouse; the game may then set `walk`. It reads false while `control` is held. */
  controlled: boolean;
  /** The yaw of a camera or a headset. While it is set, `forward` walks along it and the mouse turns it. */
  heading?: number;
  /** The thing that `use` would use now. */
  target?: Body;
  /** Picks the target in place of the eye: a controller's ray, say. `direction` is a unit vector. */
  ray?: { from: Vec3; direction: Vec3 };
  /** The eye. A pose that is assigned stays put, even in the air, until the player moves or `step` is called. */
  pose: Pose;
  /** Puts the feet somewhere, at rest. */
  teleport(position: Vec3, yaw?: number): void;
}

/** What a ray or a shape met. In a game's hits, `Kind` is `Thing`. */
export interface Hit<Kind extends Body = Body> {
  /** How far it went; for an overlap, how deep it is. */
  distance: number;
  /** Where the ray ended, or the middle of the shape. */
  point: Vec3;
  /** A unit vector, on the side that the ray came from. */
  normal: Vec3;
  /** Absent where the ray met the level. */
  thing?: Kind;
  /** The maker's name for the material; in a .map, the texture's. */
  material?: string;
  /** The maker's name for the object. A thing gives its entity's, or else its model's. */
  object?: string;
}

/** What a ray, a shape or a trial move can meet. */
export interface Filter<Kind extends Body = Body> {
  /** False to pass through the level and its props. */
  level?: boolean;
  /** The things to try, in place of `game.things`. They need not be in the game. */
  things?: readonly Body[];
  /** Says which of them count, in place of the rule that they are solid and not the player's own. */
  only?(thing: Kind): boolean;
}

/** An upright cylinder about a point, and what it can meet. With no size it is a ray. */
export interface Query<Kind extends Body = Body> extends Filter<Kind> {
  radius?: number;
  /** Twice the radius by default. */
  height?: number;
}

/** What `game.hold` can take: the steps, the player's actions, and the mouse and touch controls. */
export type Holdable = 'time' | 'control' | 'pointer';

/** Something that travels between two places: a door, a lift, a button. */
export interface Door {
  readonly name: string;
  readonly thing: Body;
  /** From 0, shut, to 1, wide open. Assign to it to put the door there at once. */
  openness: number;
  /** Where it is heading. Unlike `open`, assigning to this ignores the lock and the other leaves. */
  opening: boolean;
  /** False from its first movement until it is fully shut again. */
  readonly shut: boolean;
  locked: boolean;
  /** How long it takes to open. */
  seconds: number;
  /** How long it stays open before it closes by itself; `Infinity` for ever. */
  wait: number;
  /** How much of `wait` has passed. */
  waited: number;
  /** Turns `wait` round: it is then the time that the door stays shut before it opens by itself. */
  restsOpen: boolean;
  /** How far it slides, and how many degrees it swings about the upright line through `hinge`. */
  slide: Vec3;
  swing: number;
  hinge: Vec3;
  /** Whether it swings by minus `swing` this time. To restore a save, set it before `openness`. */
  flipped: boolean;
  /** Where its thing is while it is shut, and its bounds there. */
  readonly built: Readonly<Box & { position: Vec3; rotation: Quaternion }>;
  /** The doors that move with it, itself included. */
  leaves: Door[];
  /** Opens every leaf, swinging away from `from`. Returns false if it is locked. */
  open(from?: Vec3): boolean;
  close(): void;
}

/** A doorway that leads somewhere else. What goes in at its front comes out at the front of its exit. */
export interface Warp {
  readonly name: string;
  /** Anticlockwise from the front, which `normal` points to. */
  readonly corners: readonly Vec3[];
  readonly normal: Readonly<Vec3>;
  /** The name of the warp that it leads to. Assign another of its size, or null for a wall. The way back is that one's own `to`. */
  to: string | null;
  readonly exit: Warp | undefined;
  /** Degrees by which it turns what goes through, to the left. */
  readonly turn: number;
  /** The share of the way between two points at which a line goes into it, if it does. */
  crossing(from: ArrayLike<number>, to: ArrayLike<number>): number | undefined;
  /** Moves a point from behind the opening to the same place in front of the exit, and returns it. */
  carry(point: Vec3): Vec3;
  /** The reverse: to where a point seems to be, through the opening. */
  carryBack(point: Vec3): Vec3;
}

/** Turns the player's eye, which `pose` holds on entry, into the camera's pose. */
export type CameraRig = (pose: Pose, seconds: number) => void;

/** The events of the loop, the player and doors, with their arguments. */
export interface PlayEvents {
  /** Sixty times a second of game time, before anything moves. Game logic goes here. */
  step: [seconds: number];
  /** Once for each drawn frame, after the steps and before the camera is placed. Also while paused. */
  frame: [seconds: number];
  /** The player uses a thing. It comes before the thing's own `use`. */
  use: [thing: Body];
  /** A door starts to open, starts to close, is fully shut, or is tried while locked. */
  door: [door: Door, what: 'open' | 'close' | 'shut' | 'locked'];
  jump: [];
  /** The player hit the ground, at this many metres a second. */
  land: [speed: number];
  /** The player fell out of the level, and is back at the spawn. */
  fall: [];
  /** A character went into a warp, and stands at its exit. */
  warp: [character: Character, warp: Warp];
}

/** The part of a game that moves. */
export interface Play<Kind extends Body = Body> {
  readonly input: Input;
  readonly player: Player;
  /** Every character, the player first. `removeCharacter` takes one out. A new level keeps only the player. */
  readonly characters: Character[];
  readonly doors: Door[];
  /** The level's warps, in a game that uses the `warps` plugin. */
  readonly warps?: readonly Warp[];
  /** First person when absent. */
  rig?: CameraRig;
  /** Stops the steps. Frames are still drawn, and `input` advances once a frame. It reads true while `time` is held. */
  paused: boolean;
  /** Takes these until the function that it returns is called. Each comes back when its last holder lets go. */
  hold(...parts: Holdable[]): () => void;
  /** Runs the loop on `requestAnimationFrame`. */
  start(): void;
  stop(): void;
  /** One turn of the loop, for a caller with a clock of its own, such as an XR session. */
  tick(milliseconds: number): void;
  /** Runs steps at once, without drawing. */
  step(count?: number): void;
  addCharacter(settings?: Partial<Character>): Character;
  /** Makes a door of a thing, from its entity's properties. The level's own doors are made already. */
  addDoor(thing: Body): Door;
  /**
   * The nearest solid or usable surface along a unit vector, for a ray that may have a thickness. It passes
   * through the player's own thing. The next call overwrites the result.
   */
  raycast(
    from: ArrayLike<number>,
    direction: ArrayLike<number>,
    distance?: number,
    radius?: number,
    filter?: Filter<Kind>,
  ): Hit<Kind> | undefined;
  /** The first solid surface that a shape meets between two points. Pass an earlier hit as `out` to reuse it. */
  sweep(
    from: ArrayLike<number>,
    to: ArrayLike<number>,
    query?: Query<Kind>,
    out?: Hit,
  ): Hit<Kind> | undefined;
  /** The solid surfaces that cut a shape: the deepest of the level's, and of each thing's. */
  overlap(at: ArrayLike<number>, query: Query<Kind>): Hit<Kind>[];
  /** Moves a character by one step, now. It need not be in `characters`, so this can try a move out. */
  moveCharacter(character: Character, filter?: Filter<Kind>): void;
  /** Uses a thing as the player would: for a controller's ray, pass the `thing` of its hit. */
  use(thing: Body | undefined): void;
}

/** What the rest of the game lends to `createPlay`. */
export interface PlayHost {
  /** Absent in a game that runs without a page. */
  canvas?: HTMLCanvasElement;
  /** The live list, with one thing for each entity that has a model. */
  things: readonly Body[];
  /** The main camera's pose, which is overwritten before each draw. */
  pose: Pose;
  /** Set while a headset places the camera and drives the loop. */
  rig?: CameraRig;
  emit<Name extends keyof PlayEvents>(name: Name, a?: PlayEvents[Name][0], b?: PlayEvents[Name][1]): void;
  draw(seconds: number): void;
  /** Whether every camera draws a visible thing with its model's own vertices, so that it hides what is behind it. */
  drawnWhole(thing: Body): boolean;
}
