/** A level's or a model's tables as they would be with the lamps at some brightness. */
import { mixLampColor } from '../../formats/pack/lamp-color.ts';
import { LAMP_COLOR_WORDS, PROP, PROP_FLOATS, VERTEX, VERTEX_BYTES } from '../../formats/pack/layout.ts';

function eachColor(records, levels, use) {
  for (let at = 0; at < (records?.length ?? 0); at += LAMP_COLOR_WORDS) {
    const color = mixLampColor(records, at, levels);
    use(records[at], [color & 255, (color >> 8) & 255, color >> 16], color);
  }
}

export function withLamps(geometry, levels) {
  const vertices = new Uint8Array(geometry.vertices);
  eachColor(geometry.lampColors, levels, (target, color) =>
    vertices.set(color, (target >> 1) * VERTEX_BYTES + (target & 1 ? VERTEX.back : VERTEX.front)),
  );
  const probeSides = geometry.probeSides?.slice();
  eachColor(geometry.probeLampColors, levels, (target, _, word) => {
    probeSides[target] = word;
  });
  const propLights = (geometry.props ?? []).flatMap(({ instances }) =>
    Array.from({ length: instances.length / PROP_FLOATS }, (_, prop) =>
      [0, 1, 2].map((channel) => instances[prop * PROP_FLOATS + PROP.light + channel] * 128),
    ),
  );
  eachColor(geometry.propLampColors, levels, (target, color) => {
    propLights[target] = color;
  });
  return { ...geometry, vertices, probeSides, propLights };
}
