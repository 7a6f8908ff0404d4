/**
 * One camera's props on the GPU: the table, this frame's list, the shadow map, the depth pyramid and the
 * verdicts on their way back. The vertex shader finds its prop through the list, so a frame uploads 8 bytes for
 * each. All of it is made again when the table or the viewport's size changes.
 */
import { boxInPlanes } from '../../cull/planes.ts';
import { UNITS_PER_METRE } from '../../formats/pack/layout.ts';
import type { Internals } from '../scene/internals.ts';
import { CASTING, FADING, LINE, RETESTED, RUNS, type Selection } from '../scene/props/selection.ts';
import { SHADOW_SIZE } from '../scene/props/sun.ts';
import { CHUNK_PROPS, LINE_PROPS, ROW_FLOATS } from '../scene/props/table.ts';
import { powerOfTwo } from './atlas.ts';
import type { Eye } from './eye.ts';
import { MASKED } from './passes.ts';
import { FEATURE, type Program, UNIT } from './programs.ts';
import type { Renderer } from './renderer.ts';
import { drawQuad, WHOLE_CANVAS } from './screen.ts';
import { createTexture } from './textures.ts';
import { drawThing, lastPass } from './world.ts';

const TIGHTNESS = ['loose', 'tight', 'aggressive'];

/** Three on their way, since older verdicts are of no use, and the last that landed. */
const READBACKS = 4;

export type PropView = ReturnType<typeof createPropView>;

export function createPropView(renderer: Renderer, selection: Selection) {
  const { gl } = renderer;
  const { table, view, list, starts, verdicts } = selection;
  const { width, height } = view.eye;
  const sun = new Float32Array(16);
  /** By texture unit. */
  const textures: WebGLTexture[] = [];
  const framebuffers: WebGLFramebuffer[] = [];
  const readbacks = Array.from({ length: READBACKS }, () => ({
    buffer: gl.createBuffer(),
    fence: null as WebGLSync | null,
    slots: selection.slots.slice(),
    frame: 0,
    lines: 0,
  }));
  let sent = 0;
  let landed = 0;
  let version = -1;

  /** Makes a texture, and a framebuffer for each of its first `drawn` mips. */
  function create(unit: number, format: GLenum, across: number, down: number, drawn = 0): WebGLFramebuffer[] {
    textures[unit] = createTexture(gl, unit);
    gl.texStorage2D(gl.TEXTURE_2D, drawn || 1, format, across, down || 1);
    if (drawn > 1) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
    return Array.from({ length: drawn }, (_, mip) => {
      const framebuffer = gl.createFramebuffer();
      const point = unit === UNIT.uShadow ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0;
      framebuffers.push(framebuffer);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, textures[unit], mip);
      return framebuffer;
    });
  }
  const propLines = Math.ceil(table.count / LINE_PROPS);
  create(UNIT.uProps, gl.RGBA32F, LINE_PROPS * 4, propLines);
  create(UNIT.uList, gl.RG32I, LINE, list.length / 2 / LINE);
  const [judge] = create(UNIT.uVerdicts, gl.RGBA8, LINE, verdicts.length / LINE, 1);
  let mips: WebGLFramebuffer[] | undefined;
  let shadowMap: WebGLFramebuffer | undefined;

  function bind(unit: number): void {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, textures[unit] ?? null);
  }

  /** Makes this camera's textures and sun the ones that draws use. */
  function bindAll(): void {
    for (let unit = UNIT.uProps; unit <= UNIT.uPyramid; unit++) bind(unit);
    renderer.sun = sun;
  }

  function drawInto(framebuffer: WebGLFramebuffer, across: number, down: number): void {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, across, down);
  }

  /** Sampling only mips that are not being drawn is what keeps the pyramid from being a feedback loop. */
  function sampleMips(first: number, last: number): void {
    bind(UNIT.uPyramid);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, first);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, last);
  }

  /** Sends the list, and the props that are new or have moved. */
  function upload(): void {
    const { movers } = table;
    if (version !== table.version && propLines) {
      const all = version < 0;
      const first = all ? 0 : Math.floor(movers[0].first / LINE_PROPS);
      const end = all ? propLines : Math.ceil(movers[movers.length - 1].end / LINE_PROPS);
      const from = first * LINE_PROPS * ROW_FLOATS;
      version = table.version;
      bind(UNIT.uProps);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        first,
        LINE_PROPS * 4,
        end - first,
        gl.RGBA,
        gl.FLOAT,
        table.rows,
        from,
      );
    }
    const lines = Math.ceil(starts[starts.length - 1] / LINE);
    bind(UNIT.uList);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, LINE, lines, gl.RG_INTEGER, gl.INT, list);
  }

  /** Draws one pass of the runs whose kinds are from `firstKind` to `lastKind`. */
  function draw(eye: Eye, pass: number, firstKind: number, lastKind: number): void {
    for (let run = 0; run < table.batches.length * RUNS; run++) {
      const kind = run & 3;
      const count = starts[run + 1] - starts[run];
      if (!count || kind < firstKind || kind > lastKind) continue;
      const batch = table.batches[run >> 3];
      const mesh = renderer.meshOf(batch);
      const instances = Math.ceil(count / batch.copies);
      // The last instance may hold a few copies too many, which the shader drops.
      const copies = Math.ceil(count / instances);
      const features = FEATURE.PROP | (kind === FADING || kind === RETESTED ? FEATURE.FADE : 0);
      for (let part = pass; part < lastPass(mesh, pass); part++) {
        const indices = ((mesh.starts[part + 1] - mesh.starts[part]) / batch.copies) * copies;
        if (!indices) continue;
        const { at } = renderer.prepare(mesh, pass, eye, features);
        gl.uniform4f(at.uThing, 1, 1, 1, 1);
        gl.uniform4i(at.uBatch, starts[run], starts[run + 1], copies, batch.vertexCount);
        // CW and CCW differ in their last bit.
        if (run & 4) gl.frontFace(renderer.frontFace ^ 1);
        gl.drawElementsInstanced(gl.TRIANGLES, indices, gl.UNSIGNED_INT, mesh.starts[part] * 4, instances);
        if (run & 4) gl.frontFace(renderer.frontFace);
        renderer.drawCalls++;
      }
    }
  }

  /** Draws the shadow map: the casting props, and the things within `planes` that have no baked light. */
  function castShadows({ things }: Internals, planes: Float64Array): void {
    shadowMap ??= create(UNIT.uShadow, gl.DEPTH_COMPONENT16, SHADOW_SIZE, SHADOW_SIZE, 1)[0];
    bindAll();
    drawInto(shadowMap, SHADOW_SIZE, SHADOW_SIZE);
    renderer.forgetState();
    renderer.eyeStamp++;
    renderer.features = FEATURE.CASTER;
    renderer.frontFace = gl.CW;
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    // A texel's slope and about a centimetre, so that no face shadows itself.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1.5, 16);
    for (let pass = 0; pass <= MASKED; pass++) {
      draw(view.eyes[0], pass, CASTING, CASTING);
      for (let i = 0; i < things.length; i++) {
        const thing = things[i];
        if (thing.visible && thing.shape && !thing.shape.lit && boxInPlanes(planes, thing.box, 0)) {
          drawThing(renderer, thing, view, view.eyes[0], pass);
        }
      }
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }

  const use = (features: number): Program['at'] => renderer.useProgram(FEATURE.QUAD | features).at;

  /** Builds the pyramid from the target's depth, tests this frame's chunks, and starts reading the verdicts. */
  function occlude({ game, options: { props: options, look } }: Internals): void {
    const { eye, things } = view;
    const { framebuffer, depth } = renderer.target(game.size);
    const shadows = look.shadows && options.shadowOcclusion;
    if (!mips) {
      const side = powerOfTwo(Math.max(4, width, height));
      mips = create(UNIT.uPyramid, gl.RG32UI, side / 2, side / 2, Math.log2(side));
    }
    gl.disable(gl.BLEND);
    for (let mip = 0; mip < mips.length; mip++) {
      const features = FEATURE.PYRAMID | (mip ? 0 : FEATURE.DEPTH);
      const at = use(features);
      const x = mip ? 0 : eye.x;
      const y = mip ? 0 : eye.y;
      drawInto(mips[mip], ((width - 1) >> (mip + 1)) + 1, ((height - 1) >> (mip + 1)) + 1);
      if (mip) sampleMips(mip - 1, mip - 1);
      gl.uniform4i(at.uBatch, x, y, x + ((width - 1) >> mip), y + ((height - 1) >> mip));
      // Only a test of one sample needs the dilated depths.
      gl.uniform4f(at.uTint, shadows || options.tightness === 'loose' ? 1 : 0, 0, 0, 0);
      drawQuad(renderer, features, depth, WHOLE_CANVAS);
    }
    sampleMips(0, mips.length - 1);

    // A shadow may fall on anything that is drawn.
    let floor = table.floor;
    for (let i = 0; i < view.thingCount; i++) floor = Math.min(floor, things[i].box[1]);
    const features = FEATURE.PYRAMID | FEATURE.TEST | (shadows ? FEATURE.SHADOW : 0);
    const lines = Math.ceil((starts[0] * CHUNK_PROPS) / LINE);
    const at = use(features);
    drawInto(judge, LINE, lines);
    gl.uniform4iv(at.uFixed, eye.fixed);
    gl.uniform4fv(at.uView, eye.floats);
    gl.uniform4fv(at.uSun, sun);
    gl.uniform4i(
      at.uBatch,
      width - 1,
      height - 1,
      TIGHTNESS.indexOf(options.tightness),
      options.shadowSegments,
    );
    gl.uniform4f(at.uTint, eye.margin + options.expansion, floor * UNITS_PER_METRE, 0, 0);
    drawQuad(renderer, features, null, WHOLE_CANVAS);

    if (sent - landed < READBACKS - 1) {
      const readback = readbacks[sent++ % READBACKS];
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, readback.buffer);
      // New storage each time, or Chromium warns that it discarded its copy of the old.
      gl.bufferData(gl.PIXEL_PACK_BUFFER, lines * LINE * 4, gl.STREAM_READ);
      gl.readPixels(0, 0, LINE, lines, gl.RGBA, gl.UNSIGNED_BYTE, 0);
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
      readback.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      readback.slots.set(selection.slots);
      readback.frame = renderer.frame;
      readback.lines = lines;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(eye.x, eye.y, width, height);
    gl.enable(gl.DEPTH_TEST);
  }

  /** Takes the verdicts that have landed, without waiting. Returns whether any are still on their way. */
  function collect(): boolean {
    let newest: (typeof readbacks)[number] | undefined;
    for (; landed < sent; landed++) {
      const { fence } = readbacks[landed % READBACKS];
      if (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) break;
      gl.deleteSync(fence);
      newest = readbacks[landed % READBACKS];
    }
    // Only one is read, since in Chromium each read is a message to the GPU's process and back.
    if (newest) {
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, newest.buffer);
      gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, verdicts, 0, newest.lines * LINE);
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
      selection.judgedSlots = newest.slots;
      selection.judged = newest.frame;
    }
    return landed < sent;
  }

  function destroy(): void {
    landed = sent;
    for (const texture of textures) gl.deleteTexture(texture ?? null);
    for (const framebuffer of framebuffers) gl.deleteFramebuffer(framebuffer);
    for (const { buffer, fence } of readbacks) {
      gl.deleteBuffer(buffer);
      gl.deleteSync(fence);
    }
  }

  return {
    selection,
    width,
    height,
    sun,
    textures,
    upload,
    bindAll,
    draw,
    castShadows,
    occlude,
    collect,
    destroy,
  };
}
