import { ui } from '../../../engine/index.ts';
import { corridor, handTexture, rgb15, stage } from '../stage.ts';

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

/** The same, but promises settle between the frames, as they do in a running game. */
export async function framesApart(game, count = 2) {
  for (let i = 0; i < count; i++) {
    frames(game, 1);
    await new Promise((done) => setTimeout(done));
  }
}

/** Starts a small game with a `ui`, as `window.game` and `window.hud`. `window.shown` lists the last frame's texts. */
export async function stageUi(settings = {}, options = {}) {
  const pack = corridor(1);
  pack.textures.set(
    'face',
    handTexture(32, 32, 16, () => rgb15(31, 0, 31)),
  );
  let text;
  function draw(paint) {
    window.shown = [];
    text ??= paint.text;
    paint.text = (words, x, y, style) => {
      const [width, height] = paint.measure(words, style);
      const left = x - width * { left: 0, center: 0.5, right: 1 }[style?.align ?? 'left'];
      shown.push({ words, left, top: y, right: left + width, bottom: y + height });
      return text(words, x, y, style);
    };
    settings.draw?.(paint);
  }
  window.hud = ui({ ...settings, draw });
  window.game = await stage(pack, options, { use: [hud] });
  frames(game);
}
