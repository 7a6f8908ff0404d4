import { createHash } from 'node:crypto';

/** A pack as plain data, with a digest in place of each block of numbers. */
export function contentsOf(pack) {
  const plain = (_key, value) => {
    if (value instanceof Map) return Object.fromEntries(value);
    if (!ArrayBuffer.isView(value)) return value;
    return `${value.byteLength} bytes, ${createHash('sha256').update(value).digest('hex').slice(0, 16)}`;
  };
  // A Buffer would turn itself into JSON before `plain` saw it.
  return JSON.parse(JSON.stringify(structuredClone(pack), plain));
}
