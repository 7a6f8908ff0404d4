/**
 * A cutscene in a pack is an entity of this class, and a model with no vertices whose one clip holds all its motion.
 * So it moves with a wing and a mod can replace it, and a game that plays none has no code for it.
 */
export const CUTSCENE_CLASS = 'enfilade:cutscene';

/** The class of an object that has no other, and is an entity only because a cutscene moves it. */
export const ACTOR_CLASS = 'enfilade:actor';

/**
 * The entity's properties. Times are seconds into the clip. Each `node` is an index into the model's nodes; a lens
 * or a lamp keeps its value in the x of its node's translation.
 */
export type CutsceneProperties = {
  /** The name that the game plays it by. The entity's may have been numbered, or have a wing's before it. */
  title: string;
  model: string;
  start: number;
  /** In order of time. `lens` is the node with the vertical field of view, in degrees. */
  shots: { time: number; camera: string; node: number; lens: number; aspect: number | null }[];
  actors: { entity: string; node: number }[];
  lamps: { lamp: string; node: number }[];
  /** In order of time. */
  events: { time: number; name: string }[];
};
