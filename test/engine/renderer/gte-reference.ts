/** The console's RTPS command in BigInt, at the hardware's own widths, with its table and its FLAG bits. */

const TABLE = Array.from({ length: 257 }, (_, i) => {
  const entry = ((0x40000n / BigInt(i + 256) + 1n) >> 1n) - 257n;
  return entry < 0n ? 0n : entry;
});

function divide(h: bigint, depth: bigint) {
  const shift = BigInt(16 - depth.toString(2).length);
  const [n, d] = [h << shift, depth << shift];
  const entry = Number((d - 0x7fc0n) >> 7n);
  const guess = TABLE[entry] + 257n;
  const error = (0x2000080n - d * guess) >> 8n;
  const quotient = (n * ((0x80n + error * guess) >> 8n) + 0x8000n) >> 16n;
  return { quotient: quotient > 0x1ffffn ? 0x1ffffn : quotient, entry };
}

/** `entry` is the place in the divide table that was read, if one was. */
export function rtps({ RT, TR, OFX, OFY, H }, vertex, sf = 1) {
  let FLAG = 0;
  const clamp = (value: bigint, low: bigint, high: bigint, bit: number) => {
    if (value >= low && value <= high) return value;
    FLAG |= 1 << bit;
    return value < low ? low : high;
  };
  const sums = RT.map((row, i) => {
    let sum = BigInt(TR[i]) << 12n;
    for (let a = 0; a < 3; a++) sum = BigInt.asIntN(44, sum + BigInt(row[a]) * BigInt(vertex[a]));
    return sum;
  });
  const MAC = sums.map((sum) => BigInt.asIntN(32, sum >> BigInt(12 * sf)));
  const IR = [0, 1].map((i) => clamp(MAC[i], -32768n, 32767n, 24 - i));
  const SZ = clamp(sums[2] >> 12n, 0n, 65535n, 18);
  const overflows = BigInt(H) >= SZ * 2n;
  if (overflows) FLAG |= 1 << 17;
  const { quotient, entry } = overflows ? { quotient: 0x1ffffn, entry: undefined } : divide(BigInt(H), SZ);
  const [SX, SY] = [OFX, OFY].map((offset, i) =>
    Number(clamp((quotient * IR[i] + BigInt(offset)) >> 16n, -1024n, 1023n, 14 - i)),
  );
  return { SX, SY, SZ: Number(SZ), MAC: MAC.map(Number), FLAG, entry };
}
