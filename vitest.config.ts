import { defineConfig } from 'vitest/config';

/** `--mode full` runs the long sweeps (`*.full.test.ts`) in place of the everyday tests. */
export default defineConfig(({ mode }) => ({
  resolve: { tsconfigPaths: true },
  test: {
    include: [mode === 'full' ? 'test/**/*.full.test.ts' : 'test/**/*.test.ts'],
    exclude: mode === 'full' ? [] : ['**/*.full.test.ts'],
    // Generous, since they only catch hangs: no test asserts a time.
    testTimeout: mode === 'full' ? 1_800_000 : 240_000,
    hookTimeout: 240_000,
    maxWorkers: '100%',
  },
}));
