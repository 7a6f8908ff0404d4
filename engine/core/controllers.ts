/** Touch and VR, which are fetched at the first touch or on entering. As with `extras.ts`, one chunk is smaller than two. */
export { createTouch } from '../play/touch.ts';
export { runSession } from '../xr/session.ts';
