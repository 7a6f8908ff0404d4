/** The page of the benchmark `figures`. Both engines get the same Knights, clips, places and views. */
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { animate, createGame } from '../../../engine/index.ts';

const CLIPS = ['Walking_A', 'Running_A', 'Idle', '1H_Melee_Attack_Chop', 'Cheer'];
const PLACES = Array.from({ length: 30 }, (_, at) => [
  ((at % 6) - 2.5) * 2.5,
  0,
  -14 - Math.floor(at / 6) * 2.5,
]);
/** Frames that warm the compiler, with nothing in view so that they are cheap to draw, and frames in a round. */
const WARMING = 300;
const FRAMES = 20;

const newCanvas = () => document.body.appendChild(document.createElement('canvas'));

async function openEnfilade(places) {
  const canvas = newCanvas();
  const game = await createGame({ canvas, packs: ['yard.roompack'] });
  for (const [at, position] of places.entries()) {
    const animator = animate(game, game.addThing('knight', { position }));
    animator.play(CLIPS[at % CLIPS.length]);
    animator.time = at / 50;
  }
  let now = 0;
  return {
    gl: canvas.getContext('webgl2'),
    frame(yaw) {
      game.player.pose = [0, 1.5, 0, yaw, 0];
      now += 1000 / 60 + 1e-6;
      game.tick(now);
    },
    triangles: () => game.stats.triangles,
  };
}

async function openThree(places) {
  const renderer = new THREE.WebGLRenderer({ canvas: newCanvas() });
  renderer.setSize(320, 240);
  const { scene: knight, animations } = await new GLTFLoader().loadAsync('knight.glb');
  // Its cheapest material, as in the race.
  let material;
  knight.traverse((mesh) => {
    if (!mesh.isMesh) return;
    material ??= [0, 1].map(() => new THREE.MeshBasicMaterial({ map: mesh.material.map }));
    mesh.material = material[Number(!!mesh.isSkinnedMesh)];
  });
  const scene = new THREE.Scene();
  const mixers = places.map((position, at) => {
    const copy = clone(knight);
    copy.position.set(...position);
    scene.add(copy);
    const mixer = new THREE.AnimationMixer(copy);
    mixer.clipAction(THREE.AnimationClip.findByName(animations, CLIPS[at % CLIPS.length])).play();
    return mixer.update(at / 50);
  });
  const camera = new THREE.PerspectiveCamera(60, 4 / 3, 0.05, 100);
  camera.position.y = 1.5;
  return {
    gl: renderer.getContext(),
    frame(yaw) {
      camera.rotation.y = (yaw * Math.PI) / 180;
      for (const mixer of mixers) mixer.update(1 / 60);
      renderer.render(scene, camera);
    },
    triangles: () => renderer.info.render.triangles,
  };
}

/** The GPU finishes each frame off the clock, so that the next does not wait for it. */
function timeFrames({ gl, frame }, yaw, count) {
  return Array.from({ length: count }, () => {
    const start = performance.now();
    frame(yaw);
    const milliseconds = performance.now() - start;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return milliseconds;
  });
}

export async function measure(rounds) {
  const engines = { Enfilade: openEnfilade, 'three.js': openThree };
  const cases = [];
  for (const [engine, open] of Object.entries(engines)) {
    const [empty, full] = [await open([]), await open(PLACES)];
    for (const entrant of [empty, full]) timeFrames(entrant, 180, WARMING);
    timeFrames(full, 0, FRAMES);
    const triangles = full.triangles();
    cases.push({ engine, triangles, column: 'no Knights', entrant: empty, yaw: 180, times: [] });
    cases.push({ engine, triangles, column: '30 in view', entrant: full, yaw: 0, times: [] });
    cases.push({ engine, triangles, column: '30 out of view', entrant: full, yaw: 180, times: [] });
  }
  for (let round = 0; round < rounds; round++)
    for (const { entrant, yaw, times } of cases) times.push(...timeFrames(entrant, yaw, FRAMES));
  const rows = {};
  for (const { engine, column, triangles, times } of cases) {
    const median = times.sort((a, b) => a - b)[times.length >> 1];
    rows[engine] = { 'triangles in view': triangles, ...rows[engine], [column]: Number(median.toFixed(3)) };
  }
  return rows;
}
