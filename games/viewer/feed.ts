/** Follows `enfilade view`, which reports each bake's progress, its error, or that there is a new pack to fetch. */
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

/** `seen` is the revision that the page was served with. */
export function followFeed(viewer: Viewer, url: string, packs: string[]): void {
  const { page, library } = viewer;
  let seen = Number(new URL(url, location.href).searchParams.get('revision'));
  new EventSource(url).onmessage = async ({ data }) => {
    const news: News = JSON.parse(data);
    // A level that was dropped since is not the server's to replace.
    if (library.packs.length > 0 && !library.packs[0].url) return;
    page.showProgress(news.stage && `Baking: ${news.stage}`, news.fraction);
    if (news.revision !== seen) {
      seen = news.revision;
      await library.openUrls(packs, { keepPlace: true });
    }
    if (news.error) page.showError(news.error);
    if (!news.stage) showReport(viewer, news);
  };
}
