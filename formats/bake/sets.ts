/** Union-find over the whole numbers below `count`. A set is known by its least member. */
export function createSets(count: number) {
  const parents = new Int32Array(count).map((_, member) => member);
  function find(member: number): number {
    let root = member;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }
  function join(a: number, b: number): void {
    const first = find(a);
    const second = find(b);
    parents[Math.max(first, second)] = Math.min(first, second);
  }
  return { find, join };
}
