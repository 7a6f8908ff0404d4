/** What an animator and its layers have in common. */
export interface ClipPlayer {
  readonly clip: string | undefined;
  /** Seconds into the clip. Assigning to it fires no events. */
  time: number;
  /** 1 by default; negative plays backward. */
  speed: number;
  /** The clip's length in seconds. */
  readonly duration: number;
  /** Whether a clip that does not loop has reached its end. */
  readonly done: boolean;
}

/** Plays the clips of one thing's model. */
export interface Animator extends ClipPlayer {
  /** The names of the model's clips, with those that it borrows. */
  readonly clips: string[];
  /**
   * Blends from the present pose to a clip, over `blend` seconds (0.15 by default). It loops unless `loop`
   * is false. Asking for the clip that is already playing leaves it undisturbed. With `rootMotion`, the clip's
   * travel moves the thing, or the character that has it.
   */
  play(clip: string, how?: { loop?: boolean; blend?: number; rootMotion?: boolean }): void;
  /**
   * Calls the listener in the step in which the clip passes a time, in seconds, on the body or on a layer, seen or
   * unseen. Returns a function that removes the listener.
   */
  on(clip: string, time: number | 'end', listener: () => void): () => void;
  /** The layer that plays a clip of its own on a bone and all that hangs from it. Later layers cover earlier ones. */
  layer(bone: string): AnimationLayer;
}

/** One clip over another, on a part of the body. */
export interface AnimationLayer extends ClipPlayer {
  /** As the animator's. A clip that does not loop gives the bones back at its end, unless `hold` is set. */
  play(clip: string, how?: { loop?: boolean; blend?: number; hold?: boolean }): void;
  /** Gives the bones back, over `blend` seconds (0.15 by default). */
  stop(blend?: number): void;
}
