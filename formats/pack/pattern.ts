/** Whether a name fits a pattern, in any letter case, where `*` stands for any letters. */
export function fitsPattern(text: string, pattern: string): boolean {
  const name = text.normalize().toLowerCase();
  const [first, ...rest] = pattern.normalize().toLowerCase().split('*');
  const last = rest.pop();
  if (last === undefined) return name === first;
  let at = first.length;
  for (const part of rest) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.startsWith(first) && name.slice(at).endsWith(last);
}
