/** The hole tests of props again: a longer path at full size, with snapping off and with shadows too. */
process.env.ENFILADE_PROPS = 'full';
await import('./props.test.ts');
