/** The Vite plugin's half in the page, in development only: it shows a bake's progress or error, and swaps the pack in. */

export interface LevelNews {
  url: string;
  level: string;
  /** Present while it bakes. */
  stage?: string;
  fraction?: number;
  error?: string;
  /** With an error: whether an earlier pack is still being served. */
  kept?: boolean;
  action?: 'swap' | 'reload';
}

interface Hot {
  on(event: string, listener: (news: LevelNews) => void): void;
  send(event: string, data: string): void;
}

const BANNER = `position:fixed;inset:auto 12px 12px;z-index:2147483647;width:fit-content;max-height:60vh;overflow:auto;
  padding:10px 14px;border-radius:6px;border-left:4px solid;background:#14151bf2;color:#eee;
  font:14px/1.5 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere`;

export function followLevel(url: string, hot: Hot | undefined): string {
  if (!hot) return url;
  const banner = document.createElement('div');
  banner.className = 'enfilade-bake';
  banner.style.cssText = BANNER;
  hot.on('enfilade:level', ({ url: changed, level, stage, fraction, error, kept, action }) => {
    if (changed !== url) return;
    if (action === 'reload') location.reload();
    if (action === 'swap') dispatchEvent(new CustomEvent('enfilade:pack', { detail: url }));
    if (!stage && !error) return banner.remove();
    banner.role = error ? 'alert' : 'status';
    banner.style.borderColor = error ? '#ff6b5e' : '#ffa53d';
    banner.textContent = error
      ? `${error}\n\n${kept ? 'The old level is still running. ' : ''}Save the level again to retry.`
      : `Baking ${level}: ${stage}${fraction ? ` ${Math.floor(fraction * 100)}%` : '…'}`;
    document.body.append(banner);
  });
  hot.send('enfilade:hello', url);
  return url;
}
