/** A plugin as a stranger would write it: a trail behind the player, a monitor on a wall, and scanlines. */
import { addEffect, createModel, type Plugin, type Pose, setTexture, type Vec3 } from 'enfilade';

const MARKS = 64;
const QUAD = [0, 1, 2, 0, 2, 3];
const CORNERS = [-1, -1, 1, -1, 1, 1, -1, 1];

export function surveillance(pose: Pose, screen: Vec3): Plugin {
  return (game) => {
    // The trail is one model. Each mark is four vertices at one point, which `offsets` spread to face the camera.
    const positions = new Float32Array(MARKS * 12);
    const trail = createModel({
      positions,
      offsets: Array.from({ length: MARKS * 8 }, (_, i) => CORNERS[i % 8] * 0.05),
      indices: Array.from({ length: MARKS * 6 }, (_, i) => Math.floor(i / 6) * 4 + QUAD[i % 6]),
      materials: [{ unlit: true }],
      triangles: 0,
    });
    game.addThing(trail, { position: [0, 0.1, 0], tint: [0, 1, 0] });
    let steps = 0;
    let marks = 0;
    game.on('step', () => {
      if (steps++ % 10) return;
      const first = (marks++ % MARKS) * 12;
      for (let corner = 0; corner < 4; corner++) positions.set(game.player.position, first + corner * 3);
      trail.update({ triangles: Math.min(marks, MARKS) * 2 });
    });
    game.on('unload', () => {
      marks = 0;
      trail.update({ triangles: 0 });
    });

    setTexture(game, 'security', game.addCamera({ pose, fov: 70 }));
    const monitor = createModel({
      positions: [-0.4, -0.3, 0, 0.4, -0.3, 0, 0.4, 0.3, 0, -0.4, 0.3, 0],
      uvs: [0, 1, 1, 1, 1, 0, 0, 0],
      indices: QUAD,
      materials: [{ texture: 'security', wrap: ['clamp', 'clamp'], unlit: true }],
      decal: true,
    });
    game.addThing(monitor, { position: screen });

    addEffect(game, {
      resolution: 'screen',
      uniforms: { darkness: 0.5 },
      glsl: `uniform float darkness;
        vec3 effect(vec2 uv) {
          return picture(uv) * (1.0 - darkness * step(0.5, fract(uv.y * uGameSize.y)));
        }`,
    });
  };
}
