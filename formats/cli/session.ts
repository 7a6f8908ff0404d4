/**
 * A pack in the real renderer, in a headless browser, for as many frames as are wanted. Frames are 1/60 s
 * apart, nothing moves between them, and each one's readbacks land before the next is drawn.
 */
import { encode } from 'fast-png';
import { InputError, type Pack, type Pose, writePack } from '../pack/index.ts';
import { launchBrowser } from './browser.ts';
import { pageRoutes, serve } from './server.ts';

export interface FrameStats {
  strategy: string;
  rooms: string[];
  triangles: number;
  props: number;
  drawCalls: number;
}

export interface Picture {
  width: number;
  height: number;
  /** Top row first. */
  rgba: Uint8Array;
}

export interface Comparison {
  stats: [FrameStats, FrameStats];
  /** Pixels that differ. */
  differing: number;
  /** Blocks of 2×2 pixels that all differ. */
  holes: number;
  /** The top left pixel of one such block, counted from the picture's top left. */
  at?: [x: number, y: number];
}

/** Options given for a frame are changes from those that the session opened with, and last for that frame. */
export interface Session {
  /** With no pose it draws from the last one, at first the spawn. */
  draw(pose?: Pose, options?: object): Promise<Picture & { stats: FrameStats }>;
  /** Draws each pose both ways and compares the frames in the page, which is far quicker than fetching them. */
  compare(poses: Pose[], optionsA: object, optionsB: object): Promise<Comparison[]>;
  close(): Promise<void>;
}

export function toPng({ width, height, rgba }: Picture): Uint8Array {
  return encode({ width, height, data: rgba, channels: 4, depth: 8 });
}

/** `flags` are extra command-line flags for the browser. */
export async function openSession(pack: Pack, options?: object, flags?: string[]): Promise<Session> {
  const routes = pageRoutes('stage')
    .set('index.html', '<!doctype html><body><script type="module" src="stage.js"></script>')
    .set('level.roompack', writePack(pack));
  const browser = await launchBrowser(flags);
  const server = await serve(routes);
  const close = async () => {
    server.close();
    await browser.close();
  };
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.port}/`, { timeout: 0 });
    // As JSON text, which crosses faster than Playwright's own encoding.
    const call = async <Result>(method: string, ...args: unknown[]): Promise<Result> => {
      const list = args.map((arg) =>
        arg === undefined ? arg : `JSON.parse(${JSON.stringify(JSON.stringify(arg))})`,
      );
      const reply = await page.evaluate<string>(
        `stage.${method}(${list.map(String)})
          .then((result) => ({ result }), ({ name, message }) => ({ name, message })).then(JSON.stringify)`,
      );
      const { result, name, message } = JSON.parse(reply);
      if (message === undefined) return result;
      throw Object.assign(name === 'InputError' ? new InputError('', '') : new Error(), { message });
    };
    await call('open', options);
    return {
      async draw(pose, changes) {
        type Sent = Omit<Picture, 'rgba'> & { stats: FrameStats; base64: string };
        const { base64, ...frame } = await call<Sent>('draw', pose, changes);
        return { ...frame, rgba: Buffer.from(base64, 'base64') };
      },
      compare: (poses, optionsA, optionsB) => call('compare', poses, optionsA, optionsB),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
