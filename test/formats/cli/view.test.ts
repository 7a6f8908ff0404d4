import { readFileSync, writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { join } from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { readPack, writePack } from '../../../formats/pack/index.ts';
import { ensureBuilt, runCommand, scratchFolder, startCommand } from '../../support/built.ts';
import { corridor } from '../../support/hand-pack.ts';

const cwd = scratchFolder();

beforeAll(async () => {
  await ensureBuilt();
  writeFileSync(join(cwd, 'röw 1.roompack'), writePack(corridor(2)));
  writeFileSync(join(cwd, 'notes.txt'), 'private');
});

async function view(...flags: string[]) {
  const server = startCommand(['view', 'röw 1.roompack', '--port', '0', ...flags], {
    cwd,
    env: { XDG_CACHE_HOME: cwd },
  });
  onTestFinished(() => server.stop());
  const [url] = await server.until(/^http\S+(?=\n)/);
  return { ...server, url };
}

/** Unlike `fetch`, this sends the path and the Host header as they are given. */
const ask = (url: string, options = {}) =>
  new Promise((resolve, reject) => {
    const send = url.startsWith('https') ? httpsRequest : httpRequest;
    const request = send(url, options, async (response) =>
      resolve({ status: response.statusCode, body: Buffer.concat(await response.toArray()) }),
    );
    request.on('error', reject).end();
  });

it('serves the viewer and the pack on loopback, and nothing else', async () => {
  const { url, until } = await view();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const [, pack] = String((await ask(url)).body).match(/data-pack="([^"]+)"/);
  const rooms = async () => readPack((await ask(url + pack)).body, pack).level.rooms.length;
  expect(await rooms()).toBe(2);
  expect((await ask(`${url}viewer.js`)).status).toBe(200);
  for (const path of ['/notes.txt', '/../../package.json', '/packs/0/../../notes.txt', '/%']) {
    expect((await ask(url, { path })).status).toBe(404);
  }
  expect((await ask(url, { headers: { host: 'elsewhere.example' } })).status).toBe(403);
  expect((await ask(url, { method: 'POST' })).status).toBe(405);

  const taken = await runCommand(['view', 'röw 1.roompack', '--port', new URL(url).port], { cwd });
  expect(taken).toMatchObject({ code: 1, stderr: expect.stringContaining('in use') });

  writeFileSync(join(cwd, 'röw 1.roompack'), 'half a file');
  await until(/röw 1\.roompack: /, 'stderr');
  expect(await rooms()).toBe(2);
  writeFileSync(join(cwd, 'röw 1.roompack'), writePack(corridor(3)));
  await until(/Reloaded/, 'stderr');
  expect(await rooms()).toBe(3);
});

it('serves HTTPS with --host, under a certificate that it keeps', async () => {
  const first = await view('--host', '127.0.0.1');
  const { cert: ca } = JSON.parse(readFileSync(join(cwd, 'enfilade/certificate.json'), 'utf8'));
  const second = await view('--host', '127.0.0.1');
  for (const { url } of [first, second]) {
    expect(url).toMatch(/^https:/);
    expect(String((await ask(url, { ca })).body)).toContain('viewer.js');
  }
});

it('exits with 1, and serves nothing, when the level is broken', async () => {
  writeFileSync(join(cwd, 'broken.glb'), '<!doctype html>');
  const ended = await runCommand(['view', 'broken.glb', '--port', '0'], { cwd });
  expect(ended).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^broken\.glb: is a web page/m),
  });
});
