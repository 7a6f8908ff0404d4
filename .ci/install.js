/**
 * Installs what a fresh clone lacks: the packages and, with `--browser`, a Chromium and fonts for the tests.
 * It is plain JavaScript because it runs before anything else is installed.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/**
 * @param {string} command
 * @returns {boolean} whether it succeeded
 */
const run = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

/** @returns {boolean} whether each package that the lockfile requires is there, at its version */
function hasPackages() {
  /** @type {(path: string) => {version: string, packages: Record<string, {version: string, optional?: boolean}>}} */
  const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
  return Object.entries(read('package-lock.json').packages).every(([folder, { version, optional }]) => {
    const manifest = `${folder}/package.json`;
    return !folder || optional || (existsSync(manifest) && read(manifest).version === version);
  });
}

/** @returns {boolean} whether `enfilade shot` would find a browser */
function hasBrowser() {
  const probe = "import('./formats/cli/browser.ts').then((m) => process.exit(m.findBrowser() ? 0 : 1))";
  return spawnSync(process.execPath, ['--import', 'tsx', '--eval', probe], { stdio: 'inherit' }).status === 0;
}

/**
 * @param {string} names
 * @returns {boolean} whether these Debian packages were installed, which needs root
 */
function installFromDebian(names) {
  const apt = 'DEBIAN_FRONTEND=noninteractive apt-get -qq';
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return false;
  return run(`${apt} update && ${apt} install -y --no-install-recommends ${names} >/dev/null`);
}

/** @returns {boolean} whether the tests of text have their fonts. macOS and Windows come with Japanese. */
function hasFonts() {
  return process.platform !== 'linux' || run('fc-list :lang=ja 2>/dev/null | grep -q .');
}

/** @returns {boolean} whether Debian's Chromium (which needs root) or else Playwright's was installed */
function installBrowser() {
  return installFromDebian('chromium') || run('npx playwright-core install --no-shell chromium');
}

if (!hasPackages() && !run('npm ci --include=dev --no-audit --no-fund')) process.exit(1);

if (process.argv.includes('--browser') && !hasBrowser() && !(installBrowser() && hasBrowser())) {
  console.error('The tests need a browser. Install Chromium, Chrome or Edge, or set CHROME_PATH.');
  process.exit(1);
}

if (process.argv.includes('--browser') && !hasFonts()) {
  if (!installFromDebian('fontconfig fonts-dejavu-core fonts-motoya-l-cedar'))
    console.warn('The tests of Japanese text need a Japanese font, such as fonts-motoya-l-cedar.');
}
