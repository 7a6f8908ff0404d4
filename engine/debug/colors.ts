/** The overlays' colours, which the viewer's legend shares. */
export const COLORS = {
  room: '#5df08a',
  portal: '#ffa53d',
  shutPortal: '#ff5f56',
  rect: '#58d5ff',
  catchAll: '#ff5fe0',
  eye: '#fff3c4',
  ink: '#0b0c10',
} as const;
