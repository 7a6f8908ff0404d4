/** Writes the API reference from the public declarations and their comments. */

const ENTRIES = {
  enfilade: 'The engine and its kit. Start from `createGame`; [the kit](kit.md) has examples.',
  'enfilade/cull': 'Culling for [any renderer](culling-library.md).',
  'enfilade/pack': 'Reads, checks, writes and joins room packs.',
  'enfilade/bake': 'The [baker](baking.md), for Node or a worker.',
  'enfilade/vite': 'The [Vite plugin](cli.md#the-vite-plugin).',
};

/** Types that a page of their own explains, key by key. */
const EXPLAINED = {
  '[Options](options.md)': 'Options PartialOptions Look Fog CullOptions PropOptions XrOptions',
  '[The pack format](pack-format.md)':
    'About Level Room Portal Socket PropSet Geometry Material BlendMode Wrap Model Rig Clip Texture SoundFile',
};
const explained = new Set(Object.values(EXPLAINED).join(' ').split(' '));

const cell = (text: string) => text.replaceAll('|', '\\|');
const code = (text: string) => `\`${text}\``;

/** Neighbouring members that have no comment share a row. */
function table(heading: string, rows: { text: string; comment: string }[]) {
  const lines = [];
  rows.forEach(({ text, comment }, index) => {
    if (!comment && index > 0 && !rows[index - 1].comment) lines.at(-1)[0] += `<br>${code(text)}`;
    else lines.push([code(text), comment]);
  });
  return [`| ${heading} | |`, '|---|---|', ...lines.map((row) => `| ${row.map(cell).join(' | ')} |`)].join(
    '\n',
  );
}

function section(entry: string, declarations) {
  const own = declarations.filter((it) => it.entry === entry && it.exported && !explained.has(it.name));
  const row = ({ head, comment }) => ({ text: head.replace(/^type /, ''), comment });
  const plain = own.filter(({ members }) => members.length === 0);
  const aliases = plain.filter(({ isValue }) => !isValue);
  return [
    `## ${code(entry)}`,
    ENTRIES[entry],
    table('Function', plain.filter(({ isValue }) => isValue).map(row)),
    aliases.length > 0 && table('Type', aliases.map(row)),
    ...own
      .filter(({ members }) => members.length > 0)
      .flatMap(({ name, head, comment, members }) => {
        const parents = / extends (.*)/.exec(head)?.[1];
        const about = [parents && `Extends ${code(parents)}.`, comment].filter(Boolean).join(' ');
        return [`### ${name}`, about, table('Member', members)];
      }),
  ];
}

export function referenceText(declarations) {
  const elsewhere = Object.entries(EXPLAINED).map(
    ([page, names]) => `${page} explains ${names.split(' ').map(code).join(', ')}.`,
  );
  const blocks = [
    '# API reference',
    'Every export, with the comment that an editor shows for it. `npm run record` writes this page from the source.',
    `Units are metres, seconds and degrees. ${elsewhere.join(' ')}`,
    ...Object.keys(ENTRIES).flatMap((entry) => section(entry, declarations)),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
