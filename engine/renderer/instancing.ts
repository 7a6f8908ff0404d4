/**
 * Props on the GPU. One texture holds the table of them all, and another a view's list for this frame. The
 * vertex shader finds its prop through the list, so a frame uploads 8 bytes for each.
 */

import { KEY_LIGHT } from '../../formats/pack/layout.ts';
import type { Device } from './device.ts';
import { FEATURE, UNIT } from './programs.ts';
import {
  FADING,
  LINE,
  LINE_PROPS,
  MIRRORED,
  type PropList,
  type PropRows,
  RETESTED,
  ROW_FLOATS,
  RUNS,
} from './prop-list.ts';
import { bindTexture, createStorage } from './textures.ts';
import { beginMesh } from './world-shader.ts';

const WHITE = Float32Array.of(1, 1, 1);
const KEY = Float32Array.from(KEY_LIGHT.flatMap((share) => [share, share, share]));
const NO_KEY_LIGHT = new Float32Array(9);

interface DataTexture {
  texture: WebGLTexture;
  revision: number;
  destroy(): void;
}

function createData(
  gl: WebGL2RenderingContext,
  unit: number,
  format: GLenum,
  width: number,
  lines: number,
): DataTexture {
  const texture = createStorage(gl, unit, format, width, lines);
  return { texture, revision: -1, destroy: () => gl.deleteTexture(texture) };
}

function bindTable({ gl, resources }: Device, table: PropRows): DataTexture {
  const lines = Math.ceil(table.count / LINE_PROPS);
  const data =
    resources.find<DataTexture>(table) ??
    resources.add(table, createData(gl, UNIT.uProps, gl.RGBA32F, LINE_PROPS * 4, lines));
  bindTexture(gl, UNIT.uProps, data.texture);
  return data;
}

/** Makes a view's props the ones that draws use. It leaves the list's unit active. */
export function bindProps(device: Device, props: PropList): void {
  const { gl, resources } = device;
  const lines = props.entries.length / 2 / LINE;
  bindTable(device, props.table);
  const list =
    resources.find<DataTexture>(props) ??
    resources.add(props, createData(gl, UNIT.uList, gl.RG32I, LINE, lines));
  bindTexture(gl, UNIT.uList, list.texture);
}

/** Sends the list, and the props that are new or have moved. */
export function uploadProps(device: Device, props: PropList): void {
  const { gl } = device;
  const { table, entries, starts } = props;
  const data = bindTable(device, table);
  if (data.revision !== table.revision) {
    const all = data.revision < 0;
    const first = all ? 0 : Math.floor(table.firstMover / LINE_PROPS);
    const lines = Math.ceil((all ? table.count : table.endMover) / LINE_PROPS) - first;
    const from = first * LINE_PROPS * ROW_FLOATS;
    data.revision = table.revision;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, first, LINE_PROPS * 4, lines, gl.RGBA, gl.FLOAT, table.rows, from);
  }
  bindProps(device, props);
  const lines = Math.ceil(starts[starts.length - 1] / LINE);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, LINE, lines, gl.RG_INTEGER, gl.INT, entries);
  for (let batch = 0; batch < table.batches.length; batch++) {
    if (starts[batch * RUNS] < starts[(batch + 1) * RUNS]) device.meshOf(table.batches[batch]);
  }
}

/** Draws one pass of the runs whose kinds are from `firstKind` to `lastKind`. */
export function drawProps(
  device: Device,
  props: PropList,
  pass: number,
  firstKind: number,
  lastKind: number,
): void {
  const { gl } = device;
  const { table, starts } = props;
  for (let run = 0; run < table.batches.length * RUNS; run++) {
    const kind = run % MIRRORED;
    const count = starts[run + 1] - starts[run];
    if (!count || kind < firstKind || kind > lastKind) continue;
    const batch = table.batches[Math.floor(run / RUNS)];
    const mesh = device.meshOf(batch);
    const instances = Math.ceil(count / batch.copies);
    // The last instance may hold a few copies too many, which the shader drops.
    const copies = Math.ceil(count / instances);
    const fades = kind === FADING || kind === RETESTED;
    const features = FEATURE.PROP | (fades ? FEATURE.FADE : 0) | (props.lit ? FEATURE.FLASHLIGHT : 0);
    for (let part = pass; part < mesh.endOf(pass); part++) {
      const indices = ((mesh.starts[part + 1] - mesh.starts[part]) / batch.copies) * copies;
      if (!indices) continue;
      const set = beginMesh(device, mesh, pass, features).uniformSetters;
      set.uTint?.(WHITE);
      set.uKeyLight?.(batch.lit ? NO_KEY_LIGHT : KEY);
      set.uFogged?.(1);
      set.uFirstEntry(starts[run]);
      set.uEndEntry(starts[run + 1]);
      set.uCopies(copies);
      set.uCopyVertices(batch.copyVertices);
      if (run & MIRRORED) device.wind(true);
      gl.drawElementsInstanced(gl.TRIANGLES, indices, gl.UNSIGNED_INT, mesh.starts[part] * 4, instances);
      if (run & MIRRORED) device.wind(false);
      device.drawCalls++;
    }
  }
}
