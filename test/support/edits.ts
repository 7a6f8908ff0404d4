/** Edits to a level's file, as a maker would save them. Each takes the file's bytes and gives new ones. */

/** Moves the first entity of a class in a .map, by map units along x. */
export const moveInMap = (kind: string, units: number) => (bytes: Buffer) => {
  const text = bytes.toString('latin1');
  const origin = new RegExp(`("classname" "${kind}"[^{}]*?"origin" ")(\\S+)`);
  if (!origin.test(text)) throw new Error(`The map has no ${kind}.`);
  return Buffer.from(
    text.replace(origin, (_, before, x) => before + (Number(x) + units)),
    'latin1',
  );
};

/** Moves a node of a .glb, by metres along x. */
export const moveInGlb = (name: string, metres: number) => (bytes: Buffer) => {
  const end = 20 + bytes.readUInt32LE(12);
  const gltf = JSON.parse(bytes.subarray(20, end).toString());
  gltf.nodes.find((node) => node.name === name).translation[0] += metres;
  const text = Buffer.from(JSON.stringify(gltf));
  const json = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const moved = Buffer.concat([bytes.subarray(0, 20), json, bytes.subarray(end)]);
  moved.writeUInt32LE(moved.length, 8);
  moved.writeUInt32LE(json.length, 12);
  return moved;
};
