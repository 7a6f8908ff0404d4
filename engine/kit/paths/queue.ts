/** A binary heap that gives back the item of least cost first. */
export class Queue<Item> {
  private heap: { cost: number; item: Item }[] = [];

  push(item: Item, cost: number): void {
    const { heap } = this;
    let at = heap.length;
    for (; at > 0 && heap[(at - 1) >> 1].cost > cost; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = { cost, item };
  }

  pop(): Item | undefined {
    const { heap } = this;
    const first = heap[0];
    const last = heap.pop();
    if (!last || last === first) return first?.item;
    let at = 0;
    for (let child = 1; child < heap.length; child = at * 2 + 1) {
      if (heap[child + 1]?.cost < heap[child].cost) child++;
      if (heap[child].cost >= last.cost) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
    return first.item;
  }
}
