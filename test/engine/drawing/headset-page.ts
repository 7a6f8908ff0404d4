export { eyes, house, pass } from '../xr/page.ts';
export * from './page.ts';
