export * from '../../../engine/index.ts';
export * from '../stage.ts';

/** A WAV of 0.25 s that holds a 200 Hz and a 5 kHz tone. */
export function chord() {
  const [rate, samples] = [32000, 8000];
  const data = new DataView(new ArrayBuffer(44 + samples * 2));
  const text = (at, letters) => new Uint8Array(data.buffer).set(new TextEncoder().encode(letters), at);
  text(0, 'RIFF....WAVEfmt ');
  text(36, 'data');
  const words = {
    4: 36 + samples * 2,
    16: 16,
    20: 0x10001,
    24: rate,
    28: rate * 2,
    32: 0x100002,
    40: samples * 2,
  };
  for (const [at, value] of Object.entries(words)) data.setUint32(Number(at), value, true);
  for (let i = 0; i < samples; i++) {
    const [low, high] = [200, 5000].map((pitch) => Math.sin((2 * Math.PI * pitch * i) / rate));
    data.setInt16(44 + i * 2, 12000 * (low + high), true);
  }
  return { format: 'wav', bytes: new Uint8Array(data.buffer) };
}

let clock = 0;

/** Runs frames of a game that is not started. */
export function frames(game, count = 2) {
  for (let i = 0; i < count; i++) {
    clock += 17;
    game.tick(clock);
  }
}
