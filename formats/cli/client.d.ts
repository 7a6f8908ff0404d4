/** Types for the imports that the Vite plugin handles. Add `enfilade/client` to `types` in tsconfig.json. */

declare module '*.glb' {
  /** The URL of the level's baked pack. */
  const url: string;
  export default url;
}

declare module '*.gltf' {
  /** The URL of the level's baked pack. */
  const url: string;
  export default url;
}

declare module '*.map' {
  /** The URL of the level's baked pack. */
  const url: string;
  export default url;
}

declare module '*.obj' {
  /** The URL of the level's baked pack. */
  const url: string;
  export default url;
}

/** TypeScript would take a plain `.bake.json` for its content, so the import ends in `?pack`. */
declare module '*.bake.json?pack' {
  /** The URL of the baked pack of models, sounds and images. */
  const url: string;
  export default url;
}
