/** What the level's entities say of themselves. */
import type { Vec3 } from '../../cull/index.ts';
import { dot, RADIANS } from '../geometry/in-place.ts';
import type { Entity } from './types.ts';

/** A property as a number, whether the editor saved a number, a string or a checkbox. */
export function numberOf(value: unknown, otherwise: number): number {
  const number = +String(value)
    .replace(/^true$/i, '1')
    .replace(/^false$/i, '0');
  return value !== '' && Number.isFinite(number) ? number : otherwise;
}

export const isDoor = (entity: Entity | undefined): boolean => !!entity?.portals || entity?.class === 'door';

/**
 * How a Quake door or button of some size moves: along `angle` by its own length, less its `lip`, at its `speed`.
 * The last three arguments are in map units, and the entity's own values win over the first two of them.
 */
export function slideAsInQuake(
  properties: Entity['properties'],
  size: Vec3,
  lip = 8,
  speed = 100,
  unitsPerMetre = 32,
): { slide: Vec3; seconds: number } {
  const angle = numberOf(properties.angle, 0);
  // Quake's angles −1 and −2 are up and down.
  const way =
    angle === -1 || angle === -2
      ? [0, 2 * angle + 3, 0]
      : [Math.cos(angle * RADIANS), 0, -Math.sin(angle * RADIANS)];
  const length = dot(way.map(Math.abs), size) - (numberOf(properties.lip, 0) || lip) / unitsPerMetre;
  const seconds = Math.abs((length * unitsPerMetre) / (numberOf(properties.speed, 0) || speed));
  return { slide: way.map((part) => part * length) as Vec3, seconds: numberOf(properties.seconds, seconds) };
}
