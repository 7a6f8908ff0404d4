import { createGame } from 'enfilade';

const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style.cssText = 'display:block;width:100vw;height:100vh';
const packs = document.querySelector('script')?.dataset.pack?.split(' ') ?? [];
const game = await createGame({ canvas, packs });
game.start();
Object.assign(window, { game });
