/** What software GL forgives, and a real GPU may not. */
import { expect, test } from 'vitest';
import { useStage } from '../use-stage.ts';

const inPage = useStage();

test('in an antialiased layer, a sliver is nowhere brighter than its corners', async () => {
  const brightest = await inPage(async () => {
    // Blades a third of a pixel wide, black at the left and half grey at the right, on a wall of that grey.
    const faces = [{ corners: lib.wall(-9, -9, 9, 9, -4.1), color: [64, 64, 64] }];
    for (let x = -1.5; x < 1.5; x += 0.0731) {
      const corners = lib.wall(x, -1, x + 0.02, 1, -4);
      faces.push({ corners, colors: corners.map(([at]) => Array(3).fill(at > x ? 64 : 0)) });
    }
    const game = await lib.stage(lib.handPack({ faces }));
    const state = lib.internalsOf(game);
    const { gl } = state;
    const [width, height] = [120, 80];
    const [layer, resolved] = [4, 0].map((samples) => {
      const framebuffer = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      for (const [format, slot] of [
        [gl.RGBA8, gl.COLOR_ATTACHMENT0],
        [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT],
      ]) {
        const buffer = gl.createRenderbuffer();
        gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
        gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, slot, gl.RENDERBUFFER, buffer);
      }
      return framebuffer;
    });
    const eye = lib.createEye();
    const unit = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    lib.aimHeadsetEye(eye, unit, unit.with(5, 1.5), { x: 0, y: 0, width, height }, state.headsetOptions);
    state.headset = { eyes: [eye], framebuffer: layer, fade: 0, vignette: 0 };
    game.draw();
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, layer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, resolved);
    const pixels = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const reds = pixels.filter((_, at) => at % 4 === 0);
    return { wall: reds[0], most: Math.max(...reds), blades: reds.filter((red) => red < reds[0]).length };
  });
  expect(brightest.blades).toBeGreaterThan(100);
  expect(brightest.most).toBe(brightest.wall);
});

test('a thing that is scaled flat is shaded as a nearly flat one is', async () => {
  const [flat, thin] = await inPage(async () => {
    const game = await lib.stage(lib.handPack({}));
    const thing = game.addThing(lib.handGeometry([{ corners: lib.wall(-1, -1, 1, 1, 0) }]), {
      position: [0, 0, -3],
    });
    return [0, 0.001].map((depth) => {
      thing.scale[2] = depth;
      return lib.shoot(game).at(160, 120);
    });
  });
  expect(thin[0]).toBeGreaterThan(8);
  expect(flat).toEqual(thin);
});

test('it takes flat values from the first vertex where that is offered', async () => {
  const seen = await inPage(async () => {
    const gl = document.querySelector('canvas').getContext('webgl2');
    const asked = [];
    const offer = { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: (way) => asked.push(way) };
    gl.getExtension = (name) => (name === 'WEBGL_provoking_vertex' ? offer : null);
    await lib.stage(lib.corridor(1));
    delete gl.getExtension;
    return asked;
  });
  expect(seen).toEqual([0x8e4d]);
});

test('a driver that refuses a shader stops the game, with a message', async () => {
  const seen = await inPage(async () => {
    const game = await lib.stage(lib.corridor(1));
    const { gl } = lib.internalsOf(game);
    let [tries, thrown] = [0, ''];
    gl.shaderSource = (shader) => {
      tries++;
      WebGL2RenderingContext.prototype.shaderSource.call(gl, shader, 'no shader');
    };
    // Fog needs a program that is not compiled yet.
    game.setOptions({ look: { fog: { color: '#000000', near: 1, far: 9 } } });
    game.start();
    try {
      game.draw();
    } catch (error) {
      thrown = error.message;
    }
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    delete gl.shaderSource;
    gl.getError();
    return { tries, thrown, shown: document.querySelector('[role=alert]')?.firstChild.textContent };
  });
  expect(seen.thrown).toMatch(/graphics driver refused a shader/);
  expect(seen).toEqual({ tries: 2, thrown: seen.thrown, shown: seen.thrown });
});

test('the usual programs are compiled while the pack loads, and things need no more', async () => {
  const links = await inPage(async () => {
    const game = await lib.stage(lib.corridor(1));
    const { gl } = lib.internalsOf(game);
    let links = 0;
    gl.linkProgram = (program) => {
      links++;
      WebGL2RenderingContext.prototype.linkProgram.call(gl, program);
    };
    const [x, y, z] = game.camera.pose;
    const thing = game.addThing(lib.handGeometry([{ corners: lib.wall(-1, -1, 1, 1, 0) }]), {
      position: [x, y, z],
    });
    game.draw();
    delete gl.linkProgram;
    return { links, drawn: thing.drawn };
  });
  expect(links).toEqual({ links: 0, drawn: true });
});
