/** Every function that is given to `Work`. A function cannot be sent to another thread, so its name here is. */

export const JOBS: Record<string, (...input: never[]) => unknown> = {};
