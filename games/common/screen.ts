/** What the two games' screens have in common. */
import type { Game, MenuItem, Painter } from 'enfilade';

/** For a title screen. */
export const frontPageRow: MenuItem = { label: 'Back to Enfilade', select: () => location.assign('../../') };

/** A centred line on a dark ground. */
export function plaque(paint: Painter, text: string, y: number, color: string): void {
  const style = { color, align: 'center', width: paint.width - 20 } as const;
  const [across, down] = paint.measure(text, style);
  paint.rect((paint.width - across) / 2 - 4, y, across + 8, down + 3, '#000a');
  paint.text(text, paint.width / 2, y + 1, style);
}

/** An upright screen gets more lines and a taller view than `fov`, so that it is never too narrow for the menus. */
export function keepFitted(game: Game, fov: number): void {
  function fit(): void {
    const tall = Math.min(3, Math.max(1, (1.125 * innerHeight) / innerWidth));
    game.setOptions({ resolution: [320, Math.round(240 * tall)], fov: Math.min(95, fov * tall) });
  }
  addEventListener('resize', fit);
  fit();
}
