/**
 * Fullscreen. The whole page goes, with the canvas stretched over it: the canvas alone would leave behind the touch
 * controls, the messages and the mods screen, which stand beside it.
 */
import type { Game } from '../../core/index.ts';
import { perGame } from './settings.ts';

const FILLING: Record<string, string> = {
  position: 'fixed',
  inset: '0',
  width: '100%',
  height: '100%',
  'max-width': 'none',
  'max-height': 'none',
  margin: '0',
  background: '#000',
};

const fillers = perGame((game) => {
  const { style } = game.canvas;
  /** The page's own values, while ours stand in their place. */
  let own: string[][] | undefined;
  function fill(wanted: boolean): void {
    for (const [name, value] of own ?? []) style.setProperty(name, value);
    own = wanted ? Object.keys(FILLING).map((name) => [name, style.getPropertyValue(name)]) : undefined;
    for (const [name] of own ?? []) style.setProperty(name, FILLING[name]);
  }
  const onChange = () => document.fullscreenElement || fill(false);
  document.addEventListener('fullscreenchange', onChange);
  game.on('destroy', () => {
    document.removeEventListener('fullscreenchange', onChange);
    fill(false);
  });
  return fill;
});

/**
 * Enters or leaves fullscreen, or with `on` goes that way. Call it from a click, a tap or a key. It resolves to
 * whether the game now fills the screen: a browser may refuse, and an iPhone always does.
 */
export async function toggleFullscreen(game: Game, on = !document.fullscreenElement): Promise<boolean> {
  try {
    if (on) await document.documentElement.requestFullscreen({ navigationUI: 'hide' });
    else await document.exitFullscreen();
  } catch {
    // The result says so.
  }
  const full = !!document.fullscreenElement;
  fillers(game)(full);
  return full;
}
