/** A line under the picture that says what the keys do just now. */
import { element } from './element.ts';
import type { Viewer } from './viewer.ts';

/** How long a locked door is mentioned. */
const LOCKED_MS = 2500;

export function addHints({ game, page, switches }: Viewer): void {
  const line = element('p', { className: 'hint', hidden: true });
  page.stage.append(line);
  let lockedAt = -LOCKED_MS;
  let shown = '';
  game.on('door', (_, what) => {
    if (what === 'locked') lockedAt = performance.now();
  });

  /** Keys are in brackets. */
  function hint(): string {
    const { frozenAt, fly, camera } = switches.values;
    const touch = game.input.device === 'touch' || matchMedia('(hover: none)').matches;
    if (performance.now() - lockedAt < LOCKED_MS) return `Locked. ${touch ? 'Fly' : '[F] flies'} through it.`;
    if (frozenAt) return `Culling is frozen: fly away to see what it drew.${touch ? '' : ' [X] goes back.'}`;
    if (touch) return game.input.device === 'touch' ? '' : 'Drag on the left to move, on the right to look.';
    if (game.player.target) return '[E] use';
    if (camera === 'above') return '[W][A][S][D] move · mouse turns · wheel zooms';
    const look = document.pointerLockElement ? '[Esc] frees the mouse' : 'Click to look';
    return `${look} · [W][A][S][D] move · ${fly ? '[Space] up · [C] down' : '[Space] jump'} · [Shift] fast · [R] respawn`;
  }

  game.on('drawn', () => {
    const text = hint();
    if (text === shown) return;
    shown = text;
    line.hidden = text === '';
    line.replaceChildren(
      ...text.split(/[[\]]/).map((part, at) => (at % 2 ? element('kbd', {}, part) : part)),
    );
  });
}
