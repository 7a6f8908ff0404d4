/** The cheapest way to sever a graph between a source and a sink, by Dinic's maximum flow. */

export interface Link {
  from: number;
  to: number;
  /** The cost of severing it. */
  capacity: number;
}

/**
 * `pull` is positive for a node tied to the source and negative for one tied to the sink. Returns 1 for the
 * nodes left on the sink's side, which are as few as possible.
 */
export function minCut(pull: Float64Array, links: Link[], negligible: number): Uint8Array {
  const excess = pull.slice();
  const first = new Int32Array(pull.length).fill(-1);
  // Arcs come in pairs, so `arc ^ 1` is the way back.
  const next = new Int32Array(links.length * 2);
  const target = new Int32Array(links.length * 2);
  const spare = new Float64Array(links.length * 2);
  links.forEach(({ from, to, capacity }, link) => {
    [from, to].forEach((node, end) => {
      const arc = link * 2 + end;
      next[arc] = first[node];
      first[node] = arc;
      target[arc] = end ? from : to;
      spare[arc] = capacity;
    });
  });

  const depth = new Int32Array(pull.length);
  /** Numbers the nodes by their distance from the sink, and returns the sources that can reach it. */
  function measure(): number[] {
    depth.fill(-1);
    const queue: number[] = [];
    excess.forEach((amount, node) => {
      if (amount < -negligible) depth[queue[queue.push(node) - 1]] = 0;
    });
    for (const node of queue) {
      for (let arc = first[node]; arc >= 0; arc = next[arc]) {
        if (depth[target[arc]] >= 0 || spare[arc ^ 1] <= negligible) continue;
        depth[target[arc]] = depth[node] + 1;
        queue.push(target[arc]);
      }
    }
    return queue.filter((node) => excess[node] > negligible);
  }

  for (let sources = measure(); sources.length > 0; sources = measure()) {
    const untried = first.slice();
    for (const source of sources) {
      const path: number[] = [];
      while (excess[source] > negligible) {
        const node = path.length > 0 ? target[path[path.length - 1]] : source;
        const arc = untried[node];
        if (excess[node] < -negligible) {
          const amount = path.reduce(
            (least, step) => Math.min(least, spare[step]),
            Math.min(excess[source], -excess[node]),
          );
          excess[source] -= amount;
          excess[node] += amount;
          for (const step of path.splice(0)) {
            spare[step] -= amount;
            spare[step ^ 1] += amount;
          }
        } else if (arc < 0) {
          depth[node] = -1;
          if (path.pop() === undefined) break;
        } else if (spare[arc] > negligible && depth[node] > 0 && depth[target[arc]] === depth[node] - 1)
          path.push(arc);
        else untried[node] = next[arc];
      }
    }
  }
  return Uint8Array.from(depth, (distance) => (distance >= 0 ? 1 : 0));
}
