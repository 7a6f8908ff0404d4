import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** Third-party levels, models and captures live outside the project. Tests that need them skip without. */
const root = process.env.ENFILADE_SHARED ?? resolve(import.meta.dirname, '../../../shared');

export const hasShared = existsSync(resolve(root, 'data'));

export const shared = (...parts: string[]) => resolve(root, ...parts);
