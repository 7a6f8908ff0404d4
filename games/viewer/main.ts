/**
 * The viewer's script. It builds the whole page, so one tag is enough:
 * `<script type="module" src="viewer.js" data-pack="level.roompack"></script>`.
 * With `data-into="SELECTOR"` it fills that element, and leaves the page's URL alone.
 */
import { startViewer } from './viewer.ts';

const scripts = [...document.scripts];
const tag = scripts.find(({ src }) => src === import.meta.url) ?? scripts.find(({ dataset }) => dataset.pack);
const { pack, feed, into } = tag?.dataset ?? {};

startViewer({
  parent: (into && document.querySelector(into)) || undefined,
  packs: pack?.split(/\s+/).filter(Boolean) ?? [],
  feed,
});
