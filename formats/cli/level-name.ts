/** Tells what is baked from packs, by name, without loading the code that reads either. */
export const LEVEL_FILE = /\.(glb|gltf|map|obj|bake\.json)$/i;
