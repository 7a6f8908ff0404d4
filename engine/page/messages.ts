/** A message over the canvas, for a player who would otherwise be left looking at nothing. */

const shown = new WeakMap<HTMLCanvasElement, HTMLElement>();

export const reloadPage = () => location.reload();

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Takes away the canvas's message, if it has one. */
export function hideMessage(canvas: HTMLCanvasElement): void {
  shown.get(canvas)?.remove();
  shown.delete(canvas);
}

/** Shows a message over the canvas, in place of the last one. `buttons` maps each label to what it does. */
export function showMessage(
  canvas: HTMLCanvasElement,
  text: string,
  buttons: Record<string, () => void> = {},
): void {
  hideMessage(canvas);
  const box = document.createElement('div');
  box.role = 'alert';
  box.className = 'enfilade-message';
  box.textContent = text;
  // A sibling shares the canvas's offset parent, so these offsets are right in any layout.
  box.style.cssText =
    `position:absolute;left:${canvas.offsetLeft}px;top:${canvas.offsetTop}px;z-index:1;box-sizing:border-box;` +
    `width:${Math.max(280, canvas.offsetWidth)}px;max-width:100vw;padding:16px 20px;overflow-wrap:anywhere;` +
    'background:#1b1418f2;color:#f3e9dc;border-bottom:2px solid #d9694a;font:15px/1.5 system-ui,sans-serif';
  const row = box.appendChild(document.createElement('div'));
  for (const [label, action] of Object.entries(buttons)) {
    const button = row.appendChild(document.createElement('button'));
    button.textContent = label;
    button.style.cssText = 'margin:10px 10px 0 0;min-height:40px;padding:4px 14px;font:inherit';
    button.onclick = () => {
      hideMessage(canvas);
      action();
    };
  }
  canvas.after(box);
  shown.set(canvas, box);
}
