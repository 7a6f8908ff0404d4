/** Disjoint sets of the numbers from 0 up to a count. */
export class UnionFind {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = new Int32Array(count).map((_, index) => index);
  }

  /** The member that stands for a member's set. */
  find(member: number): number {
    const { parents } = this;
    let at = member;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  }

  /** The first one's set takes in the second's. */
  union(first: number, second: number): void {
    this.parents[this.find(second)] = this.find(first);
  }

  /** Given a list for each member, one for each set. */
  gather<T>(lists: T[][]): T[][] {
    const sets = new Map<number, T[][]>();
    lists.forEach((list, member) => {
      if (!sets.get(this.find(member))?.push(list)) sets.set(this.find(member), [list]);
    });
    return [...sets.values()].map((set) => (set.length === 1 ? set[0] : set.flat()));
  }
}
