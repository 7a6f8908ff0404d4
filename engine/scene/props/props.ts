/** `game.props`, and the choice of props and shadow casters for each camera. */
import { createPlanes } from '../../../cull/planes.ts';
import { InputError } from '../../../formats/pack/error.ts';
import { PROP_FLOATS } from '../../../formats/pack/layout.ts';
import type { Model } from '../../../formats/pack/types.ts';
import type { Game, PropOptions } from '../../api/game.ts';
import type { PropCounts, PropPlacement, Props, ShadowLimits } from '../../api/props.ts';
import type { Renderer } from '../../renderer/renderer.ts';
import { type CameraView, createDrawList } from '../camera-view.ts';
import { checkModel } from '../names.ts';
import { createSelection, type Selection, type Tally } from './selection.ts';
import { aimSun } from './sun.ts';
import { createTable, type PropSource, type PropTable } from './table.ts';

const UNTURNED = [0, 0, 0, 1];
const ONES = [1, 1, 1];

const NO_COUNTS: PropCounts = {
  baked: 0,
  frustum: 0,
  small: 0,
  occluded: 0,
  casters: 0,
  castersOccluded: 0,
  castersLimited: 0,
};

function refuse(problem: string): never {
  throw new InputError('props', problem);
}

function setInstance(instances: Float32Array, index: number, placement: PropPlacement): void {
  const { position, rotation = UNTURNED, scale = ONES, tint = ONES } = placement;
  const at = index * PROP_FLOATS;
  const length = Math.sqrt(rotation[0] ** 2 + rotation[1] ** 2 + rotation[2] ** 2 + rotation[3] ** 2);
  let sum = length + 1 / length;
  for (let a = 0; a < 3; a++) sum += position?.[a] + scale[a] + tint[a];
  if (!Number.isFinite(sum) || !Number.isInteger(index) || index < 0 || at >= instances.length) {
    refuse(`placement ${index} must be in its group, with finite numbers and a rotation that is not zero.`);
  }
  for (let a = 0; a < 4; a++) instances[at + 3 + a] = rotation[a] / length;
  for (let a = 0; a < 3; a++) {
    instances[at + a] = position[a];
    instances[at + 7 + a] = scale[a];
    instances[at + 10 + a] = tint[a];
  }
}

export class PropScene {
  readonly api: Props;
  /** Of the last frame, summed over the cameras. */
  readonly tally: Tally = { drawn: 0, counts: { ...NO_COUNTS } };
  readonly selections = new WeakMap<CameraView, Selection>();
  table: PropTable | undefined;

  readonly #game: Game;
  readonly #added = new Set<PropSource>();
  readonly #limits = new Map<string | Model, ShadowLimits>();
  readonly #sunPlanes = createPlanes();
  #stale = true;
  #warned = false;
  #options: PropOptions;
  #renderer: Renderer | undefined;

  constructor(game: Game) {
    this.#game = game;
    this.#options = game.options.props;
    this.api = {
      sun: null,
      shadowRange: 20,
      counts: this.tally.counts,
      add: (model, placements, { moving } = {}) => this.#add(model, placements, moving),
      limitShadows: (models, limits) => {
        for (const model of models) {
          checkModel(game, model);
          this.#limits.set(model, { ...limits });
        }
        this.#stale = true;
      },
    };
  }

  #add(
    model: string | Model,
    placements: readonly PropPlacement[],
    moving?: boolean,
  ): ReturnType<Props['add']> {
    checkModel(this.#game, model);
    const instances = new Float32Array(placements.length * PROP_FLOATS);
    const source = { model, instances, tinted: true, moving };
    placements.forEach((placement, index) => {
      setInstance(instances, index, placement);
    });
    this.#added.add(source);
    this.#stale = true;
    return {
      place: (index, placement) => {
        if (!moving) refuse('these are fixed. Add them with { moving: true }.');
        setInstance(instances, index, placement);
        this.table?.move(source, index);
      },
      remove: () => {
        if (this.#added.delete(source)) this.#stale = true;
      },
    };
  }

  addedModels(): (string | Model)[] {
    return [...this.#added].map(({ model }) => model);
  }

  beginFrame(options: PropOptions, renderer: Renderer): void {
    const { table, tally } = this;
    this.#options = options;
    this.#renderer = renderer;
    if (this.#stale || table?.pack !== this.#game.pack || table.fitBounds !== options.fitBounds) {
      if (table) renderer.release(table);
      this.table = createTable(this.#game, this.#added, this.#limits, options.fitBounds);
      this.#stale = false;
    }
    this.table?.refit();
    Object.assign(tally.counts, NO_COUNTS);
    tally.drawn = 0;
  }

  /** Gives a view its cube of shadows or takes it away, and returns the planes that casters are within. */
  aimShadows(view: CameraView, shadows: boolean): Float64Array {
    if (shadows) {
      view.shadows ??= { center: new Int32Array(3), toCube: new Float32Array(12), casters: createDrawList() };
      aimSun(this.#game, view.culledEyes[0], view.shadows, this.#sunPlanes);
    } else view.shadows = undefined;
    return this.#sunPlanes;
  }

  /** Gives a view its props, and returns their triangles. */
  select(view: CameraView, frame: number, seconds: number, inHeadset: boolean): number {
    const { table } = this;
    const options = this.#options;
    let selection = this.selections.get(view);
    if (selection && selection.table !== table) {
      this.#renderer?.release(selection);
      this.#renderer?.release(selection.occlusion);
      this.selections.delete(view);
      selection = view.props = undefined;
    }
    if (!table?.count) return 0;
    if (!selection) {
      selection = view.props = createSelection(table, view, this.tally);
      this.selections.set(view, selection);
    }
    if (options.hzb && inHeadset && !this.#warned) {
      this.#warned = true;
      console.warn('props.hzb is off in a headset.');
    }
    selection.occludes = options.hzb && !inHeadset && !!this.#renderer?.device.steps.occlusion;
    this.#renderer?.collect(selection.occlusion);
    return selection.select(frame, seconds, options, view.shadows ? this.#sunPlanes : null);
  }
}
