/** The words that players read, in their language. The English is the key, as in gettext. */

let translations: Record<string, string> = {};

/**
 * Replaces the page's translations: `{ 'On': 'Вкл', 'Left stick {arrow}': 'Левый стик {arrow}' }`. A phrase that
 * is left out stays English. `docs/words.json` lists the kit's.
 */
export function setTranslations(table: Record<string, string>): void {
  translations = table;
}

/** Translates a phrase, and puts each of `values` where it has that `{name}`. It serves a game's own words too. */
export function localize(english: string, values: Record<string, string | number> = {}): string {
  const phrase = (Object.hasOwn(translations, english) && translations[english]) || english;
  return phrase.replace(/\{(\w+)\}/g, (whole, name) =>
    Object.hasOwn(values, name) ? `${values[name]}` : whole,
  );
}
