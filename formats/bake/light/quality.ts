/** How much is spent on light: in a full bake, and in a draft. Lengths are in metres, areas in square metres. */

export interface Quality {
  /** Vertices in one cell of this size that face one way share their rays: on ordinary triangles, and fine ones. */
  siteCell: { ordinary: number; fine: number };
  /** Rays for ambient occlusion and bounced light: from a large triangle, an ordinary one, a fine one, a probe. */
  rays: { large: number; ordinary: number; fine: number; probe: number };
  /** Rays toward each strong light. */
  shadowRays: number;
  /** The width of the patches that light bounces off. */
  patch: number;
  /** A fault in the light on a smaller triangle is not worth a ray. */
  slightArea: number;
  /** A piece is cut when its error in displayed color, times its width, is more than this. */
  toleratedError: number;
}

export const FULL: Quality = {
  siteCell: { ordinary: 0.125, fine: 0.25 },
  rays: { large: 26, ordinary: 18, fine: 10, probe: 32 },
  shadowRays: 3,
  patch: 1.75,
  slightArea: 0.005,
  toleratedError: 0.15,
};

export const DRAFT: Quality = {
  siteCell: { ordinary: 0.5, fine: 1 },
  rays: { large: 7, ordinary: 5, fine: 5, probe: 12 },
  shadowRays: 1,
  patch: 3,
  slightArea: 0.1,
  toleratedError: 0.45,
};
