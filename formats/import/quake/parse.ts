/**
 * The text of a .map as entities, brushes and faces. Each face is read as whichever of the standard and
 * Valve 220 forms it is written in, so the file need not say, and may mix them with Quake 3's patches and brush
 * primitives.
 */
import type { Vec3 } from '../../pack/index.ts';
import { InputError } from '../../pack/index.ts';
import { LIMITS } from '../../pack/limits.ts';
import { decodeText } from '../text.ts';

export interface MapFace {
  points: [Vec3, Vec3, Vec3];
  texture: string;
  /** Valve 220's texture axes. In the standard form they follow from the face's normal and `rotation`. */
  axes?: [Vec3, Vec3];
  /** A brush primitive's two rows, which take the place of the axes, offset, rotation and scale. */
  matrix?: [Vec3, Vec3];
  /** Set when the axes and offset count whole textures, not texels. */
  normalized?: boolean;
  offset: [number, number];
  /** Degrees. */
  rotation: number;
  scale: [number, number];
  /** Quake 2's content and surface flags; 0 when absent. */
  contents: number;
  flags: number;
  /** What the flags apply, such as a light's strength. */
  value: number;
}

export interface MapBrush {
  line: number;
  /** Numbered as in the editor's comments: "brush 3 of entity 0 (line 41)". */
  label: string;
  faces: MapFace[];
}

export interface MapPatch {
  texture: string;
  /** An odd number of rows, each of an odd number of control points: x, y, z, u and v. */
  rows: number[][][];
}

export interface MapEntity {
  index: number;
  line: number;
  /** In lower case. */
  class: string;
  /** As the maker spelled them. */
  pairs: Map<string, string>;
  /** The same, with the keys in lower case. */
  keys: Map<string, string>;
  brushes: MapBrush[];
  patches: MapPatch[];
  /** Shapes of a kind that we do not read, for a warning. */
  skipped: string[];
}

/** Building a brush costs the square of its faces. A finely rounded ball has about 1,300. */
const BRUSH_FACES = 4096;

/** Editors allow 31 or so. */
const PATCH_SIDE = 255;

/** What may follow a value: the end of the entity or the file, a comment, or on a later line a brush or a pair. */
const AFTER_VALUE =
  /^[ \t]*(?:}|\/\/|\s*$|\n\s*(?:[{}]\s*(?:[{}(\n/]|$)|\/[/*]|;|(?:"[^"\n]*"|'[^'\n]*'|\w+)[ \t]+(["'])[^\n]*\1|"[^"\n]*"[ \t]+"))/;
const LOOKAHEAD = 400;
const GAP = /\s+|(?:\/\/|;)[^\n]*|\/\*[\s\S]*?\*\//y;
const NUMBER = /[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?(?=[\s()[\]}/;]|$)/iy;
const WORD = /[^\s"]+/y;
/** What most often comes next, and is quicker to look up than to match. */
const STARTS = new Set('{}()[]"-0123456789');
/** DOS editors end a file with Ctrl-Z, and some tools with a zero byte. */
const END_MARKS = '\x1a\0';

class Reader {
  at = 0;
  line = 1;

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {}

  /** The next character that means anything, or '' at the end. */
  peek(): string {
    // Most gaps are one space, before a mark or a number.
    if (this.text[this.at] === ' ') this.at++;
    if (STARTS.has(this.text[this.at])) return this.text[this.at];
    for (let gap = this.match(GAP); gap !== undefined; gap = this.match(GAP)) this.countLines(gap);
    if (this.text.startsWith('/*', this.at)) this.refuse('this comment never ends. Close it with */.');
    const next = this.text.charAt(this.at);
    return END_MARKS.includes(next) && this.at >= this.text.length - 2 ? '' : next;
  }

  fail(wanted: string): never {
    const found = this.peek() && JSON.stringify(this.text.slice(this.at, this.at + 24).split(/\s/)[0]);
    this.refuse(`expected ${wanted}, but found ${found || 'the end of the file'}.`);
  }

  refuse(problem: string): never {
    throw new InputError(this.file, `line ${this.line}: ${problem}`);
  }

  take(mark: string): boolean {
    const found = this.peek() === mark;
    if (found) this.at++;
    return found;
  }

  expect(mark: string, purpose: string): void {
    if (!this.take(mark)) this.fail(`"${mark}" ${purpose}`);
  }

  number(purpose: string): number {
    this.peek();
    const value = Number(this.match(NUMBER) ?? this.fail(`a number for ${purpose}`));
    return Number.isFinite(value) ? value : this.refuse(`the number for ${purpose} is too large.`);
  }

  vector(purpose: string): Vec3 {
    return [this.number(purpose), this.number(purpose), this.number(purpose)];
  }

  /** A quoted string, or the characters up to the next space. */
  string(purpose: string): string {
    const quote = this.peek();
    if (quote !== '"' && quote !== "'") return this.match(WORD) ?? this.fail(purpose);
    const start = this.at + 1;
    let end = this.text.indexOf(quote, start);
    // `\"` is a quotation mark in the text, unless the map goes on after it, as it does after a Windows folder.
    while (end > 0 && this.text[end - 1] === '\\' && !this.endsValue(end + 1))
      end = this.text.indexOf(quote, end + 1);
    const value = this.text.slice(start, end);
    // A value may run over several lines, but one that reaches the next key or brace has lost its quote.
    if (
      end < 0 ||
      (value.includes('\n') &&
        /^[{}]|^$/.test(value.slice(value.lastIndexOf('\n')).trim()) &&
        /\S/.test(this.text.charAt(end + 1)))
    ) {
      this.refuse(`${purpose} has no closing quotation mark.`);
    }
    this.countLines(value);
    this.at = end + 1;
    return value.replaceAll(`\\${quote}`, quote);
  }

  private endsValue(at: number): boolean {
    return AFTER_VALUE.test(this.text.slice(at, at + LOOKAHEAD));
  }

  private match(pattern: RegExp): string | undefined {
    const start = this.at;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  private countLines(passed: string): void {
    for (let at = passed.indexOf('\n'); at >= 0; at = passed.indexOf('\n', at + 1)) this.line++;
  }
}

function readPoint(reader: Reader): Vec3 {
  reader.expect('(', "to start one of the face's three points");
  const point = reader.vector("a point's coordinate");
  reader.expect(')', "after a point's three coordinates");
  return point;
}

function readAxis(reader: Reader): [axis: Vec3, offset: number] {
  reader.expect('[', 'to start a texture axis');
  const axis = reader.vector('a texture axis');
  const offset = reader.number("the texture's offset");
  reader.expect(']', "after a texture axis's four numbers");
  return [axis, offset];
}

/** Items within one pair of round brackets. */
function readList<T>(reader: Reader, purpose: string, readItem: () => T): T[] {
  reader.expect('(', `to start ${purpose}`);
  const items: T[] = [];
  while (!reader.take(')')) items.push(readItem());
  return items;
}

const NO_FLAGS = { contents: 0, flags: 0, value: 0 };

/** Quake 2 adds contents, flags and a value; Hexen 2 adds one number that means nothing. */
function readFlags(reader: Reader): Pick<MapFace, 'contents' | 'flags' | 'value'> {
  const extra: number[] = [];
  while (extra.length < 6 && /[-+.\d]/.test(reader.peek())) extra.push(reader.number("the face's flags"));
  return extra.length >= 3 ? { contents: extra[0], flags: extra[1], value: extra[2] } : NO_FLAGS;
}

function readPrimitiveFace(reader: Reader): MapFace {
  const points: MapFace['points'] = [readPoint(reader), readPoint(reader), readPoint(reader)];
  reader.expect('(', "to start the face's texture matrix");
  const matrix: MapFace['matrix'] = [readPoint(reader), readPoint(reader)];
  reader.expect(')', "after the texture matrix's two rows");
  const texture = reader.string("a texture's name");
  return { points, texture, matrix, offset: [0, 0], rotation: 0, scale: [1, 1], ...readFlags(reader) };
}

function readFace(reader: Reader): MapFace {
  const points: MapFace['points'] = [readPoint(reader), readPoint(reader), readPoint(reader)];
  const texture = reader.string("a texture's name");
  let axes: MapFace['axes'];
  let offset: MapFace['offset'];
  if (reader.peek() === '[') {
    const u = readAxis(reader);
    const v = readAxis(reader);
    axes = [u[0], v[0]];
    offset = [u[1], v[1]];
  } else {
    offset = [reader.number("the texture's offset"), reader.number("the texture's offset")];
  }
  const rotation = reader.number("the texture's rotation");
  const scale: MapFace['scale'] = [
    reader.number("the texture's scale"),
    reader.number("the texture's scale"),
  ];
  const { contents, flags, value } = readFlags(reader);
  return { points, texture, axes, offset, rotation, scale, contents, flags, value };
}

function readFaces(reader: Reader, label: string, readOne: (reader: Reader) => MapFace): MapFace[] {
  const faces: MapFace[] = [];
  while (reader.peek() === '(') {
    if (faces.push(readOne(reader)) > BRUSH_FACES)
      reader.refuse(`${label} has more than ${BRUSH_FACES} faces. Split it.`);
  }
  return faces;
}

function readPatch(reader: Reader, label: string): MapPatch {
  const texture = reader.string("a texture's name");
  const readNumbers = (purpose: string) => readList(reader, purpose, () => reader.number(purpose));
  readNumbers("the patch's size");
  const rows = readList(reader, "the patch's rows", () =>
    readList(reader, 'a row of the patch', () => readNumbers('a control point').slice(0, 5)),
  );
  const isSide = (count: number) => count >= 3 && count <= PATCH_SIDE && count % 2 === 1;
  const isPoint = (point: number[]) => point.length === 5 && point.every((part) => Math.abs(part) < 2 ** 24);
  const isRow = (row: number[][]) => row.length === rows[0].length && row.every(isPoint);
  if (isSide(rows.length) && isSide(rows[0].length) && rows.every(isRow)) return { texture, rows };
  reader.refuse(
    `${label} needs an odd number of control points each way, from 3 to ${PATCH_SIDE}, with five numbers in each. Build it again.`,
  );
}

/** Passes over what is in braces, the first of which has been taken. */
function skipBlock(reader: Reader): void {
  for (let depth = 1; depth > 0; ) {
    if (reader.take('{')) depth++;
    else if (reader.take('}')) depth--;
    else reader.string('"}"');
  }
}

/** A brush or a patch, whose opening brace has been taken. */
function readShape(reader: Reader, entity: MapEntity): void {
  const { line } = reader;
  const { brushes, patches, skipped } = entity;
  const label = `brush ${brushes.length + patches.length + skipped.length} of entity ${entity.index} (line ${line})`;
  if (/[a-z]/i.test(reader.peek())) {
    const kind = reader.string('a kind of shape');
    reader.expect('{', `after ${JSON.stringify(kind.slice(0, 24))}`);
    if (kind === 'brushDef')
      brushes.push({ line, label, faces: readFaces(reader, label, readPrimitiveFace) });
    else if (/^patchDef[23]$/.test(kind)) patches.push(readPatch(reader, label));
    else skipped.push(`${label}, a ${kind.slice(0, 24)}`);
    skipBlock(reader);
  } else brushes.push({ line, label, faces: readFaces(reader, label, readFace) });
  reader.expect('}', `or another face in the brush that starts on line ${line}`);
}

function readEntity(reader: Reader, index: number): MapEntity {
  reader.expect('{', 'to start an entity');
  const { line } = reader;
  const entity: MapEntity = {
    index,
    line,
    class: '',
    pairs: new Map(),
    keys: new Map(),
    brushes: [],
    patches: [],
    skipped: [],
  };
  while (!reader.take('}')) {
    if (reader.take('{')) {
      readShape(reader, entity);
      continue;
    }
    if ('()[]'.includes(reader.peek()))
      reader.fail(`a key, a brush or "}" in the entity that starts on line ${line}`);
    const key = reader.string('a key').trim();
    const keyLine = reader.line;
    const wanted = `the value of ${JSON.stringify(key.slice(0, 40))}`;
    if ('{}'.includes(reader.peek()) || reader.line !== keyLine) {
      reader.line = keyLine;
      reader.refuse(`${wanted} is missing. Write it after the key, in quotation marks.`);
    }
    const value = reader.string(wanted);
    entity.pairs.set(key, value);
    entity.keys.set(key.toLowerCase(), value);
  }
  entity.class = (entity.keys.get('classname') ?? '').trim().toLowerCase();
  return entity;
}

export function readMap(bytes: Uint8Array, file: string): MapEntity[] {
  if (bytes.length > LIMITS.textBytes)
    throw new InputError(
      file,
      `a map may have ${LIMITS.textBytes} bytes at most. Split it into several levels.`,
    );
  const reader = new Reader(decodeText(bytes), file);
  const entities: MapEntity[] = [];
  while (reader.peek() !== '') {
    if (entities.push(readEntity(reader, entities.length)) > LIMITS.entities) {
      reader.refuse(`the map has more than ${LIMITS.entities} entities. Split it into several levels.`);
    }
  }
  if (entities.length === 0)
    throw new InputError(file, 'the map is empty. Add some brushes and save it again.');
  return entities;
}
