/** The Vite plugin's half in the page, in development only: it shows a bake's progress or error, and swaps the pack in. */

export interface LevelNews {
  url: string;
  level: string;
  /** Which bake is being served. Absent until there is one. */
  serving?: 'draft' | 'full';
  /** Present while it bakes. */
  stage?: string;
  fraction?: number;
  error?: string;
  action?: 'swap' | 'reload';
}

interface Hot {
  on(event: string, listener: (news: LevelNews) => void): void;
  send(event: string, data: string): void;
}

const CORNER = `position:fixed;inset:auto 12px 12px;z-index:2147483647;display:grid;gap:6px;justify-items:start;
  pointer-events:none;color:#eee;font:14px/1.5 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere`;
const BOX = 'border-radius:6px;border-left:4px solid;background:#14151bf2';
const BANNER = `${BOX};max-height:60vh;overflow:auto;padding:10px 14px;pointer-events:auto`;
const MARK = `${BOX};padding:1px 8px;font-size:11px`;
const [RED, AMBER, GREEN] = ['#ff6b5e', '#ffa53d', '#62c26f'];

/** Holds a line for each level that has news. */
let corner: HTMLElement | undefined;

function describe({ level, serving, stage, fraction, error }: LevelNews): string {
  if (error)
    return `${error}\n\n${serving ? 'The old level is still running. ' : ''}Save the level again to retry.`;
  const progress = `${stage}${fraction ? ` ${Math.floor(fraction * 100)}%` : '…'}`;
  if (!serving) return `Baking ${level}: ${progress}`;
  return `${level.replace(/.*[\\/]/, '')}: ${serving === 'draft' ? 'draft' : 'full bake'}${stage ? ` · baking: ${progress}` : ''}`;
}

export function followLevel(url: string, hot: Hot | undefined): string {
  if (!hot) return url;
  const line = document.createElement('div');
  hot.on('enfilade:level', (news) => {
    if (news.url !== url) return;
    const { action, serving, stage, error } = news;
    if (action === 'reload') location.reload();
    if (action === 'swap') dispatchEvent(new CustomEvent('enfilade:pack', { detail: url }));
    const isMark = serving && !error;
    const isSettled = serving === 'full' && !stage && !error;
    // A page that opens on a finished bake has nothing to be told.
    if (isSettled && !line.isConnected) return;
    line.className = isMark ? 'enfilade-mark' : 'enfilade-bake';
    line.role = error ? 'alert' : 'status';
    line.style.cssText = isMark ? MARK : BANNER;
    line.style.borderColor = error ? RED : isSettled ? GREEN : AMBER;
    line.style.opacity = isSettled ? '0.6' : '';
    line.textContent = describe(news);
    corner ??= Object.assign(document.createElement('div'), { style: CORNER });
    if (!line.isConnected) document.body.appendChild(corner).append(line);
  });
  hot.send('enfilade:hello', url);
  return url;
}
