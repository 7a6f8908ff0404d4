/**
 * The session's input sources, and where each points in the level. Under gaze and pinch a source exists only
 * while the fingers are together, which may be for less than a frame. So its pose is taken from its events too,
 * and it is kept until a step has seen it.
 */
import type { Vec3 } from '../../cull/index.ts';
import { rotate, vector } from '../../formats/geometry/in-place.ts';
import type { Quaternion } from '../../formats/pack/index.ts';
import type { TrackedBody } from './body.ts';
import { PARTS } from './controllers.ts';

/** Seconds that a source is kept after it has gone. */
const LINGER = 0.1;

export interface Pointer {
  source: XRInputSource;
  /** In the tracked room. Absent while tracking is lost. */
  rayPose: XRRigidTransform | undefined;
  gripPose: XRRigidTransform | undefined;
  /** The ray, in the level. */
  from: Vec3;
  direction: Vec3;
  rotation: Quaternion;
  /** Whether "select" is down, and whether it went down since the last frame. */
  selecting: boolean;
  justSelected: boolean;
  /** Seconds since the session last listed it. */
  gone: number;
  /** By `PART`. */
  values: Float64Array;
  /** What this press of "select" is for, and how long it has lasted. A number is a part that the toolbar presses. */
  purpose: 'trigger' | 'undecided' | 'move' | number | undefined;
  heldSeconds: number;
  /** The part that this click of the touchpad stands in for; null for none. */
  padPart: number | null | undefined;
}

/** Whether its ray starts at the hand, and not at the eyes. */
export const isHandheld = ({ source }: Pointer): boolean => source.targetRayMode === 'tracked-pointer';

export function watchSources(session: XRSession, space: XRReferenceSpace, body: TrackedBody) {
  const pointers: Pointer[] = [];

  function locate(source: XRInputSource, frame: XRFrame): Pointer {
    let pointer = pointers.find((known) => known.source === source);
    if (!pointer) {
      pointer = {
        source,
        rayPose: undefined,
        gripPose: undefined,
        from: vector(),
        direction: vector(),
        rotation: [-0, 0, 0, 1],
        selecting: false,
        justSelected: false,
        gone: 0,
        values: new Float64Array(PARTS.length),
        purpose: undefined,
        heldSeconds: 0,
        padPart: undefined,
      };
      pointers.push(pointer);
    }
    pointer.gone = 0;
    pointer.rayPose = frame.getPose(source.targetRaySpace, space)?.transform;
    pointer.gripPose = source.gripSpace && frame.getPose(source.gripSpace, space)?.transform;
    return pointer;
  }

  // Events, and not the gamepad, so that a pinch or a gaze selects too.
  session.onselectstart = ({ inputSource, frame }) => {
    Object.assign(locate(inputSource, frame), { selecting: true, justSelected: true });
  };
  session.onselectend = ({ inputSource }) => {
    for (const pointer of pointers) if (pointer.source === inputSource) pointer.selecting = false;
  };

  return {
    pointers,

    /** Once a frame. With no frame, every source is forgotten. */
    update(frame: XRFrame | undefined, seconds: number): void {
      for (let index = pointers.length - 1; index >= 0; index--) {
        if (!frame || pointers[index].gone > LINGER) pointers.splice(index, 1);
        // Never quite nothing, so that it counts as gone even when the clock stands still.
        else pointers[index].gone += Math.max(seconds, 1e-3);
      }
      if (frame) for (const source of session.inputSources) locate(source, frame);
    },

    /** Brings the rays into the level. Call it again whenever the head has been placed. */
    aim(): void {
      for (const { rayPose, from, direction, rotation } of pointers) {
        if (!rayPose) continue;
        body.placeInLevel(rayPose, from, rotation);
        direction.fill(0)[2] = -1;
        rotate(direction, rotation);
      }
    },
  };
}
