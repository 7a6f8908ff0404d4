import { Euler, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import * as math from '../../../engine/index.ts';
import { seeded } from '../../support/random.ts';

const random = seeded(3);
const near = (numbers) => numbers.map((part) => expect.closeTo(part, 6));
const point = () => [0, 1, 2].map(() => random() * 8 - 4);
const angles = () => [random() * 720 - 360, random() * 178 - 89, random() * 360];
const reference = ([yaw, pitch, roll]) =>
  new Quaternion().setFromEuler(
    new Euler(...[pitch, yaw, roll].map((degrees) => (degrees * Math.PI) / 180), 'YXZ'),
  );

test('rotations agree with another library, also when they write over an argument', () => {
  for (let count = 0; count < 50; count++) {
    const [first, second, share, at] = [angles(), angles(), random(), point()];
    const [a, b] = [first, second].map((three) => math.turnByAngles([], ...three));
    expect(a).toEqual(near(reference(first).toArray()));
    const product = [...a];
    expect(math.multiplyRotations(product, product, b)).toEqual(
      near(reference(first).multiply(reference(second)).toArray()),
    );
    expect(math.slerp([], a, b, share)).toEqual(
      near(reference(first).slerp(reference(second), share).toArray()),
    );
    expect(math.slerp([], a, a, share)).toEqual(near(a));
    expect(math.rotate([...at], a)).toEqual(
      near(new Vector3(...at).applyQuaternion(reference(first)).toArray()),
    );
    const thing = { position: point(), rotation: a, scale: point() };
    expect(math.toLocal(math.toWorld([...at], thing), thing)).toEqual(near(at));
    const crossed = [...at];
    expect(math.cross(crossed, crossed, thing.position)).toEqual(
      near(new Vector3(...at).cross(new Vector3(...thing.position)).toArray()),
    );
  }
});

test('looking at a point and facing it lead to it', () => {
  for (let count = 0; count < 50; count++) {
    const [eye, target] = [point(), point()];
    const [, , , yaw, pitch] = math.lookAt([...eye, 0, 0], target);
    const facing = math.turnToFace([], math.subtract([], target, eye));
    for (const way of [math.lookAlong([], { yaw, pitch }), math.rotate([0, 0, -1], facing)])
      expect(math.addScaled([], eye, way, math.distance(eye, target))).toEqual(near(target));
  }
});
