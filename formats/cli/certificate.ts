/**
 * A self-signed certificate for this machine, since a headset offers VR only over HTTPS. It is kept in the
 * user's cache folder, so that the headset's warning has to be accepted only once.
 */
import { X509Certificate } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { userCacheFolder } from './cache-folder.ts';
import { writeWhole } from './disk.ts';

export interface Certificate {
  key: string;
  cert: string;
}

/** This machine's IPv4 addresses on the local network. */
export function networkAddresses(): string[] {
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address);
}

function readKept(path: string, addresses: string[]): Certificate | undefined {
  try {
    const { key, cert } = JSON.parse(readFileSync(path, 'utf8')) as Certificate;
    const parsed = new X509Certificate(cert);
    const good = Date.parse(parsed.validTo) > Date.now() && addresses.every((ip) => parsed.checkIP(ip));
    return good && key ? { key, cert } : undefined;
  } catch {
    return undefined;
  }
}

export async function localCertificate(): Promise<Certificate> {
  const folder = userCacheFolder();
  const path = join(folder, 'certificate.json');
  const addresses = ['127.0.0.1', ...networkAddresses()];
  const kept = readKept(path, addresses);
  if (kept) return kept;

  const { generate } = await import('selfsigned');
  const altNames = [
    { type: 2 as const, value: 'localhost' },
    ...addresses.map((ip) => ({ type: 7 as const, ip })),
  ];
  const { private: key, cert } = await generate([{ name: 'commonName', value: 'Enfilade (local)' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames },
    ],
  });
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    await writeWhole(path, JSON.stringify({ key, cert }));
  } catch {
    // With nowhere to keep it, the next run makes another.
  }
  return { key, cert };
}
