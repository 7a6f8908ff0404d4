/** A cutscene's nodes at a moment, and the things and lamps that follow them. */
import { copy, RADIANS, rotate, toWorld, vector } from '../../../formats/geometry/in-place.ts';
import { multiplyRotations } from '../../../formats/geometry/rotation.ts';
import type { Game, Quaternion, Thing } from '../../core/index.ts';
import type { BonePlace } from '../animation/bones.ts';
import { needFigure, type PoseSource } from '../animation/figure.ts';
import { MATRIX_FLOATS, placeNodes, placeOfNode } from '../animation/matrices.ts';
import { Motion, motionsOf } from '../animation/motion.ts';
import { NODE_FLOATS } from '../animation/pose.ts';
import { nodesUnder } from '../animation/skeleton.ts';
import type { Script } from './script.ts';

/** The nodes of a cutscene's own model. It starts at rest, which is how the level was baked. */
export class Stage {
  readonly pose: Float64Array;
  readonly matrices: Float64Array;
  readonly #script: Script;

  constructor(script: Script) {
    const { rest, rig } = script.motion.skeleton;
    this.#script = script;
    this.pose = rest.slice();
    this.matrices = new Float64Array(rig.nodes.length * MATRIX_FLOATS);
    placeNodes(rig.nodes, this.pose, this.matrices);
  }

  seek(time: number): void {
    const { motion } = this.#script;
    motion.sample(time, this.pose);
    placeNodes(motion.skeleton.rig.nodes, this.pose, this.matrices);
  }

  /** Writes where a node is in the world. The cutscene's entity has been moved, if its level is a wing. */
  place(node: number, out: BonePlace): BonePlace {
    const { motion, entity } = this.#script;
    placeOfNode(motion.skeleton.rig.nodes, this, node, out);
    toWorld(out.position, entity);
    multiplyRotations(out.rotation, entity.rotation, out.rotation);
    return out;
  }

  /** The value of a lens or a lamp. */
  dial(node: number): number {
    return this.pose[node * NODE_FLOATS];
  }
}

export interface Actor {
  /** Puts it where the stage has it, in its pose at that time. */
  follow(time: number): void;
  /** Leaves it as it stands, or to the animator that it had. */
  leave(): void;
}

const back = vector();
/** What cutscenes have left actors in. A later cutscene does not go back to these. */
const finalPoses = new WeakSet<PoseSource>();

/** Plays the part of the clip that is the thing's own: its bones and its size. */
function poseActor(game: Game, thing: Thing, title: string, object: string): Actor | undefined {
  if (!thing.geometry?.rig) return undefined;
  const figure = needFigure('playCutscene', game, thing);
  const skeleton = figure.follow();
  const whole = skeleton && motionsOf(skeleton, game.pack).get(title);
  if (!whole) return undefined;
  const top = skeleton.bones.get(object) ?? -1;
  const own = nodesUnder(skeleton.rig, top);
  const tracks = whole.tracks.filter(
    ({ node, path }) => own.includes(node) && (node !== top || path === 'scale'),
  );
  if (tracks.length === 0) return undefined;
  const motion = new Motion(skeleton, tracks, whole.seconds);
  let now = 0;
  let posedAt = NaN;
  const source: PoseSource = {
    write(pose, afresh) {
      if (figure.skeleton !== skeleton || (!afresh && posedAt === now)) return false;
      posedAt = now;
      motion.sample(now, pose);
      return true;
    },
    bounds: () => undefined,
  };
  const earlier = figure.moveBy(source);
  return {
    follow(time) {
      now = time;
    },
    leave() {
      finalPoses.add(source);
      const latest = figure.moveBy(earlier && !finalPoses.has(earlier) ? earlier : source);
      // An animator that an event made stays.
      if (latest !== source) figure.moveBy(latest);
    },
  };
}

/** `stage` must be at rest. An actor that the game has removed is left out. */
export function castActors(game: Game, script: Script, stage: Stage): Actor[] {
  const { nodes } = script.motion.skeleton.rig;
  return script.actors.flatMap(({ entity, node }) => {
    const thing = game.things.find((other) => other.entity?.name === script.prefix + entity);
    if (!thing?.entity) return [];
    // What takes the node's rotation to the entity's, which differ for a mirrored object.
    const [x, y, z, w] = stage.place(node, { position: vector(), rotation: [0, 0, 0, 1] }).rotation;
    const difference: Quaternion = [-x, -y, -z, w];
    multiplyRotations(difference, difference, thing.entity.rotation);
    const posed = poseActor(game, thing, script.title, nodes[node].name);
    return {
      follow(time) {
        multiplyRotations(thing.rotation, stage.place(node, thing).rotation, difference);
        posed?.follow(time);
        const character = game.characters.find((other) => other.thing === thing);
        if (!character) return;
        copy(character.position, thing.position);
        character.velocity.fill(0);
        back.fill(0)[2] = 1;
        rotate(back, thing.rotation);
        character.yaw = Math.atan2(back[0], back[2]) / RADIANS;
      },
      leave: () => posed?.leave(),
    };
  });
}
