/** `game.props`, and the layer that culls and draws props and their shadows for each camera. */
import { createPlanes } from '../../../cull/planes.ts';
import { InputError } from '../../../formats/pack/error.ts';
import { PROP_FLOATS } from '../../../formats/pack/layout.ts';
import type { Model } from '../../../formats/pack/types.ts';
import type { PropCounts, PropPlacement, Props, ShadowLimits } from '../../api/props.ts';
import { MASKED } from '../../renderer/passes.ts';
import { createPropView } from '../../renderer/prop-view.ts';
import type { Internals } from '../internals.ts';
import { checkModel } from '../names.ts';
import { createSelection, FADING, RETESTED, WHOLE } from './selection.ts';
import { aimSun } from './sun.ts';
import { createTable, type PropTable, type Source } from './table.ts';

const UNTURNED = [0, 0, 0, 1];
const ONES = [1, 1, 1];

function refuse(problem: string): never {
  throw new InputError('props', problem);
}

function setInstance(instances: Float32Array, index: number, placement: PropPlacement): void {
  const { position, rotation = UNTURNED, scale = ONES, tint = ONES } = placement;
  const at = index * PROP_FLOATS;
  const length = Math.sqrt(rotation[0] ** 2 + rotation[1] ** 2 + rotation[2] ** 2 + rotation[3] ** 2);
  let sum = 0;
  for (let a = 0; a < 3; a++) sum += position?.[a] + scale[a] + tint[a] + 1 / length;
  // Only a finite number gives zero.
  if (sum * length * 0 !== 0 || !(at + 1 in instances)) {
    refuse(`placement ${index} must be in its group, with finite numbers and a rotation that is not zero.`);
  }
  for (let a = 0; a < 4; a++) instances[at + 3 + a] = rotation[a] / length;
  for (let a = 0; a < 3; a++) {
    instances[at + a] = position[a];
    instances[at + 7 + a] = scale[a];
    instances[at + 10 + a] = tint[a];
  }
}

export function createProps(state: Internals): Props {
  const { game } = state;
  const added = new Set<Source>();
  const limits = new Map<string | Model, ShadowLimits>();
  const sunPlanes = createPlanes();
  const counts: PropCounts = {
    baked: 0,
    frustum: 0,
    small: 0,
    occluded: 0,
    casters: 0,
    castersOccluded: 0,
    castersLimited: 0,
  };
  const noCounts = { ...counts };
  let table: PropTable | undefined;
  let counted = 0;
  let warned = false;
  const forget = () => {
    table = undefined;
  };

  state.layers.push({
    cull(renderer, view, seconds) {
      const { props: options, look } = state.options;
      const { propViews, frame } = renderer;
      const { eye, index } = view;
      if (table?.pack !== game.pack || table.fitBounds !== options.fitBounds)
        table = createTable(game, added, limits, options.fitBounds);
      if (frame !== counted) Object.assign(counts, noCounts);
      counted = frame;
      table.refit();
      let gpu = propViews[index];
      const stale = gpu?.selection.table !== table || gpu.selection.view !== view;
      if (stale || gpu?.width !== eye.width || gpu.height !== eye.height) {
        gpu?.destroy();
        gpu = propViews[index] = undefined;
      }
      if (!gpu && !table.count && !look.shadows) return;
      gpu = propViews[index] ??= createPropView(renderer, createSelection(state, table, view, counts));
      if (options.hzb && state.headset && !warned) {
        warned = true;
        console.warn('props.hzb is off in a headset.');
      }
      const { selection } = gpu;
      selection.occludes = options.hzb && !state.headset && table.count > 0;
      selection.retest = selection.occludes && options.retest && eye === view.culled;
      gpu.collect();
      if (look.shadows) aimSun(game, view.eyes[0], gpu.sun, sunPlanes);
      renderer.triangles += selection.select(frame, seconds, look.shadows ? sunPlanes : null);
      gpu.upload();
      if (look.shadows) gpu.castShadows(state, sunPlanes);
    },

    draw(renderer, view, eye, pass) {
      const gpu = renderer.propViews[view.index];
      gpu?.draw(eye, pass, WHOLE, pass > MASKED ? RETESTED : FADING);
      if (pass !== MASKED || !gpu?.selection.occludes || view.eye !== view.culled) return;
      // All that writes depth is drawn, but for what the retest brings back.
      gpu.occlude(state);
      for (let solid = 0; solid <= MASKED; solid++) gpu.draw(eye, solid, RETESTED, RETESTED);
    },
  });

  return {
    sun: null,
    shadowRange: 20,
    counts,
    add(model, placements, { moving } = {}) {
      checkModel(game, model);
      const instances = new Float32Array(placements.length * PROP_FLOATS);
      const source = { model, instances, tinted: true, moving };
      placements.forEach((placement, index) => {
        setInstance(instances, index, placement);
      });
      added.add(source);
      forget();
      return {
        place(index, placement) {
          if (!moving) refuse('these are fixed. Add them with { moving: true }.');
          setInstance(instances, index, placement);
          table?.move(source, index);
        },
        remove() {
          if (added.delete(source)) forget();
        },
      };
    },
    limitShadows(models, wanted) {
      for (const model of models) {
        checkModel(game, model);
        limits.set(model, { ...wanted });
      }
      forget();
    },
  };
}
