/** The 2D picture over the game: a canvas, made on first use, that is sent to the GPU when it changes. */
import type { Overlay } from '../api/game.ts';
import type { OverlayPicture } from '../renderer/frame.ts';

export class LiveOverlay implements Overlay, OverlayPicture {
  visible = true;
  panel: Overlay['panel'] = null;
  canvas: HTMLCanvasElement | undefined;
  revision = 0;
  #size: readonly number[] = [1, 1];

  get context(): CanvasRenderingContext2D {
    if (!this.canvas) {
      this.canvas = document.createElement('canvas');
      this.resize(this.#size);
    }
    // Kept in memory: it is small, and then survives a lost GPU.
    return this.canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  }

  changed(): void {
    this.revision++;
  }

  resize(size: readonly number[]): void {
    this.#size = size;
    if (!this.canvas) return;
    [this.canvas.width, this.canvas.height] = size;
    this.context.imageSmoothingEnabled = false;
    this.changed();
  }
}

/** What a game is handed, which has none of the engine's fields for the game's own to overwrite. */
export const publicOverlay = (overlay: LiveOverlay): Overlay => ({
  get context() {
    return overlay.context;
  },
  changed: () => overlay.changed(),
  get visible() {
    return overlay.visible;
  },
  set visible(visible) {
    overlay.visible = visible;
  },
  get panel() {
    return overlay.panel;
  },
  set panel(panel) {
    overlay.panel = panel;
  },
});
