/**
 * Follows `enfilade view`, which reports each bake's progress, its error, or that there is a new pack to fetch.
 * A browser opens only six connections to a server, so one tab holds the stream and passes the news to the rest.
 */
import type { Report } from './library.ts';
import { showReport } from './report.ts';
import type { Viewer } from './viewer.ts';

interface News extends Report {
  /** Moves on with each new pack. */
  revision: number;
  stage?: string;
  fraction?: number;
  error?: string;
}

/** Between tabs. A new tab says hello, to be told how things stand. */
type Message = News | 'stopped' | 'hello';

const CHANNEL = 'enfilade-feed';
const STOPPED = '"enfilade view" has stopped, so saves no longer show here. Start it again to carry on.';

function listen(url: string, hear: (news: News | 'stopped') => void): void {
  const tabs = new BroadcastChannel(CHANNEL);
  let latest: News | 'stopped' | undefined;
  tabs.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data !== 'hello') hear(data);
    else if (latest) tabs.postMessage(latest);
  };
  tabs.postMessage('hello' satisfies Message);
  const tell = (news: News | 'stopped') => {
    latest = news;
    tabs.postMessage(news);
    hear(news);
  };
  // The lock is held until this tab closes, and then goes to another.
  navigator.locks.request(CHANNEL, () => {
    const stream = new EventSource(url);
    stream.onmessage = ({ data }) => tell(JSON.parse(data));
    // The browser goes on trying to connect.
    stream.onerror = () => latest !== 'stopped' && tell('stopped');
    return new Promise(() => {});
  });
}

/** `url` holds the revision that the page was served with. */
export function followFeed(viewer: Viewer, url: string, packs: string[]): void {
  const { page, library } = viewer;
  let seen = Number(new URL(url, location.href).searchParams.get('revision'));
  let opening: Promise<unknown> | undefined;
  let latest: News | 'stopped';
  let reported: number | undefined;
  let showsError = false;
  listen(url, async (news) => {
    latest = news;
    // A level that was dropped since is not the server's to replace.
    if (library.packs.length > 0 && !library.packs[0].url) return;
    if (news !== 'stopped' && news.revision !== seen) {
      seen = news.revision;
      opening = library.openUrls(packs, { keepPlace: true });
    }
    // What is said about a pack waits until that pack is showing.
    await opening;
    if (news !== latest) return;
    const { stage, fraction, error } = news === 'stopped' ? ({ error: STOPPED } as Partial<News>) : news;
    page.showProgress(stage && `Baking: ${stage}`, fraction);
    if (error || showsError) page.showError(error);
    showsError = error !== undefined;
    // Progress comes many times a second, and the report changes only with the pack.
    if (news !== 'stopped' && (!stage || reported !== seen)) showReport(viewer, news);
    reported = seen;
  });
}
