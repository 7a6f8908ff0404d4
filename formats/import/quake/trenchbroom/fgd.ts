/** Entity classes as data, and as the FGD text from which TrenchBroom builds its menus and property sheets. */
import type { Vec3 } from '../../../pack/index.ts';

export interface EntityKey {
  name: string;
  description?: string;
  /** `source` is a name that others refer to, and `destination` refers to one: the editor draws the link. */
  type?: 'string' | 'integer' | 'float' | 'color' | 'source' | 'destination';
  default?: string | number;
  /** Each value and its label. */
  choices?: [value: string | number, label: string][];
}

export interface EntityClass {
  name: string;
  /** Placed as a point, or made from brushes. */
  kind: 'point' | 'brush';
  description?: string;
  keys?: EntityKey[];
  /** Each bit of `spawnflags` and its label. */
  flags?: [bit: number, label: string][];
  /** Of a point entity, in map units. */
  box?: [min: Vec3, max: Vec3];
  /** From 0 to 255. */
  color?: Vec3;
  /** Whether the editor shows the file that its `model` key names. */
  showsModel?: boolean;
}

const TYPES = {
  string: 'string',
  integer: 'integer',
  float: 'float',
  color: 'color255',
  source: 'target_source',
  destination: 'target_destination',
};

/** An FGD has no escapes, so a game's own text loses what would end a string. */
const quoted = (text: string | number) =>
  `"${String(text)
    .replaceAll('"', "'")
    .replace(/[\p{Cc}\\]+/gu, ' ')}"`;
/** Whether the editor reads it as one word. Letters of any script are fine. */
export const isFgdName = (text: string) =>
  /^[\p{L}_][^\s\p{C}()[\]?;:,="\\]*$|^\d+[\p{L}_]{2}[\p{L}\w]*$/u.test(text);
const literal = (value: string | number) => (Number.isSafeInteger(value) ? String(value) : quoted(value));

const block = (head: string, lines: string[]) => [`${head} =`, '[', ...lines.map((line) => `  ${line}`), ']'];

function keyLines({
  name,
  description = name,
  type = 'string',
  default: usual,
  choices,
}: EntityKey): string[] {
  // Only a whole number's default goes unquoted.
  const bare = choices !== undefined || type === 'integer';
  const initial = usual === undefined ? '' : ` : ${bare ? literal(usual) : quoted(usual)}`;
  const head = `${name}(${choices ? 'choices' : TYPES[type]}) : ${quoted(description)}${initial}`;
  return choices
    ? block(
        head,
        choices.map(([value, label]) => `${literal(value)} : ${quoted(label)}`),
      )
    : [head];
}

function classText({
  name,
  kind,
  description = name,
  keys = [],
  flags,
  box,
  color,
  showsModel,
}: EntityClass): string {
  const head = [
    kind === 'point' ? '@PointClass' : '@SolidClass',
    kind === 'point' &&
      `size(${(
        box ?? [
          [-8, -8, -8],
          [8, 8, 8],
        ]
      )
        .map((corner) => corner.join(' '))
        .join(', ')})`,
    color && `color(${color.join(' ')})`,
    // The editor's unit is 1/32 of the model's metre.
    showsModel && 'model({ "path": model, "scale": {{ scale == undefined -> 32, scale * 32 }} })',
    `= ${name} : ${quoted(description)}`,
  ];
  const lines = keys.filter(({ name }) => isFgdName(name)).flatMap(keyLines);
  if (flags)
    lines.push(
      ...block(
        'spawnflags(flags)',
        flags.map(([bit, label]) => `${bit} : ${quoted(label)} : 0`),
      ),
    );
  return [head.filter(Boolean).join(' '), '[', ...lines.map((line) => `  ${line}`), ']\n'].join('\n');
}

/** Leaves out what it cannot name: under any other name, the editor would write a class or key that no game reads. */
export const writeFgd = (classes: EntityClass[]) =>
  classes
    .filter(({ name }) => isFgdName(name))
    .map(classText)
    .join('\n');
