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
  /** Given a list for each member, one for each set. */
  function gather<T>(lists: T[][]): T[][] {
    const sets = lists.map((): T[][] => []);
    for (const [member, list] of lists.entries()) sets[find(member)].push(list);
    return sets.filter((set) => set.length > 0).map((set) => (set.length === 1 ? set[0] : set.flat()));
  }
  return { find, join, gather };
}
