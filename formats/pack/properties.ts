/** What the level's entities say of themselves. */
import type { Entity } from './types.ts';

/** A property as a number, whether the editor saved a number, a string or a checkbox. */
export function numberOf(value: unknown, otherwise: number): number {
  const number = +String(value)
    .replace(/^true$/i, '1')
    .replace(/^false$/i, '0');
  return value !== '' && Number.isFinite(number) ? number : otherwise;
}

export const isDoor = (entity: Entity | undefined): boolean => !!entity?.portals || entity?.class === 'door';
