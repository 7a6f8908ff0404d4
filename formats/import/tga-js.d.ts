declare module 'tga-js' {
  export default class Tga {
    load(bytes: Uint8Array): void;
    /** Fills `data` with RGBA, top row first. */
    getImageData(image: { data: Uint8Array }): unknown;
  }
}
