/**
 * Lifts: solid things that travel between two stops. One leaves a moment after someone steps on, and comes
 * for someone who waits at the other stop. It is a door underneath, and is listed in `game.doors`.
 */
import { addScaled, vector } from '../../formats/geometry/in-place.ts';
import type { Box } from '../../formats/pack/index.ts';
import type { Door, Plugin } from '../core/index.ts';
import { entityClass } from './entities.ts';
import { grown, overlaps } from './triggers.ts';

/** Seconds between stepping on and leaving. */
const BOARDING = 0.6;
/** Metres from the shaft within which someone is waiting. */
const LANDING = 1.2;

/** The bounds of a door that slides, at some openness. */
export const boundsAt = ({ built, slide }: Door, openness: number): Box => ({
  min: addScaled(vector(), built.min, slide, openness),
  max: addScaled(vector(), built.max, slide, openness),
});

/** A plugin that runs the entities of class `lift`. */
export function lifts(): Plugin {
  return entityClass('lift', { height: 3, speed: 1.5, automatic: true }, ({ thing, properties }, game) => {
    if (!thing) return;
    const lift = game.addDoor(thing);
    if (lift.slide.every((part) => !part)) lift.slide[1] = properties.height;
    lift.swing = 0;
    // Not `Infinity`: a door that opens for good presses on, where a lift that pins its rider should go back.
    lift.wait = Math.min(lift.wait, Number.MAX_VALUE);
    lift.seconds = Math.hypot(...lift.slide) / Math.abs(properties.speed);
    const stops = [0, 1].map((stop) => boundsAt(lift, stop));
    const landings = stops.map((stop) => grown(stop, LANDING, 0.3));
    /** Seconds that someone has stood on it; −Infinity after a trip, until they step off. */
    let ridden = 0;
    const travel = () => {
      if (lift.opening) lift.close();
      else lift.open();
      ridden = -Infinity;
    };
    return {
      use: travel,
      step(seconds) {
        if (!properties.automatic || lift.locked || lift.openness !== +lift.opening) return;
        const far = 1 - lift.openness;
        let riding = false;
        let waiting = false;
        let near = false;
        for (let index = 0; index < game.characters.length; index++) {
          const character = game.characters[index];
          riding ||= character.riding === thing;
          waiting ||= overlaps(character, landings[far]);
          // It stays for someone at this stop, and never comes down on someone in the shaft.
          near ||= overlaps(character, landings[lift.openness]) || overlaps(character, stops[far]);
        }
        ridden = riding ? ridden + seconds : 0;
        if (ridden > BOARDING) travel();
        else if (waiting && !near) lift.opening = !lift.opening;
      },
    };
  });
}
