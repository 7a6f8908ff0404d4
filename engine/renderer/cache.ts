/** GL objects, each kept under the piece of the frame's description that it was made for. */

export interface Resource {
  destroy(): void;
}

/** Once it holds `limit` resources, adding another frees those that the last frame did not use. */
export class Cache {
  /** The number of the frame being drawn. */
  frame = 0;
  readonly #entries = new Map<object, { resource: Resource; frame: number }>();
  readonly #leastLimit: number;
  #limit: number;

  constructor(limit: number) {
    this.#leastLimit = this.#limit = limit;
  }

  /** The same key must always go with the same kind of resource. */
  find<Kind extends Resource>(key: object): Kind | undefined {
    const entry = this.#entries.get(key);
    if (entry) entry.frame = this.frame;
    return entry?.resource as Kind | undefined;
  }

  /** Replaces what the key had. */
  add<Kind extends Resource>(key: object, resource: Kind): Kind {
    this.delete(key);
    if (this.#entries.size >= this.#limit) {
      for (const [other, { frame }] of this.#entries) if (frame < this.frame - 1) this.delete(other);
      this.#limit = Math.max(this.#leastLimit, this.#entries.size * 2);
    }
    this.#entries.set(key, { resource, frame: this.frame });
    return resource;
  }

  delete(key: object): void {
    this.#entries.get(key)?.resource.destroy();
    this.#entries.delete(key);
  }

  clear(): void {
    for (const key of this.#entries.keys()) this.delete(key);
  }
}
