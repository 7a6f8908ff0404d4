/** Finds and starts the headless browser that draws for `shot` and `check`. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { InputError } from '../pack/index.ts';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_APPS = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];
/** Keep the browser off the network: it only ever talks to our loopback server. */
const QUIET_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The browser that `CHROME_PATH` names, else a Chromium, Chrome or Edge on the system. */
export function findBrowser(env: NodeJS.ProcessEnv = process.env): string | undefined {
  if (env.CHROME_PATH) {
    if (existsSync(env.CHROME_PATH)) return env.CHROME_PATH;
    throw new InputError('CHROME_PATH', `"${env.CHROME_PATH}" does not exist. Correct it, or unset it.`);
  }
  const onPath = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const windowsRoots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
  return [
    ...COMMANDS.flatMap((command) => onPath.map((folder) => join(folder, command))),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...WINDOWS_APPS.flatMap((app) => windowsRoots.flatMap((root) => (root ? [join(root, app)] : []))),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

export async function launchBrowser(flags: string[] = []): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new InputError(
      'browser',
      'no Chromium, Chrome or Edge was found. Install one, or set CHROME_PATH.',
    );
  }
  try {
    return await chromium.launch({ executablePath, args: [...QUIET_FLAGS, ...flags] });
  } catch (error) {
    const cause = (error as Error).message.split('\n')[0].replace('browserType.launch: ', '');
    throw new InputError(
      executablePath,
      `the browser did not start (${cause}). Set CHROME_PATH to one that works.`,
    );
  }
}
