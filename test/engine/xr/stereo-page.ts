/** The race's stand-in for a headset, which takes any field of view. */
export { open } from '../../bench/race/enfilade.ts';
export { shoot } from '../../bench/race/pictures.ts';
export { compare } from '../stage.ts';
