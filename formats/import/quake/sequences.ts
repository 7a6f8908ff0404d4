/** Quake's moving textures: `+0name` to `+9name` are shown in turn, and so are `+aname` to `+jname`. */

const MARKS = ['0123456789', 'abcdefghij'];

/** Every name that the texture's sequence could have, in order. It is empty for a texture that stands still. */
export function sequenceNames(texture: string): string[] {
  const [, folder, mark, rest] = /^(.*\/)?\+([0-9a-j])([^/]*)$/.exec(texture) ?? [];
  const marks = MARKS.find((each) => each.includes(mark));
  return [...(marks ?? [])].map((each) => `${folder ?? ''}+${each}${rest}`);
}
