/** The 2D picture over the game: a canvas, made on first use, that is sent to the GPU when it changes. */
import type { Overlay } from '../api/game.ts';

export class LiveOverlay implements Overlay {
  visible = true;
  panel: Overlay['panel'] = null;
  canvas: HTMLCanvasElement | undefined;
  version = 0;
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
    this.version++;
  }

  resize(size: readonly number[]): void {
    this.#size = size;
    if (!this.canvas) return;
    [this.canvas.width, this.canvas.height] = size;
    this.context.imageSmoothingEnabled = false;
    this.changed();
  }
}
