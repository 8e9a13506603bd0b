import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const NEW_KEY_ARGUMENTS = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -x509 -days 2 -config openssl.cnf';

/** Creates a CA in `directory`, and a certificate for `hosts` signed by it. Requires `openssl` on PATH. */
export function createCertificate(directory: string, hosts: readonly string[]) {
  const config = `[req]
distinguished_name = name
[name]
[authority]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign
[server]
basicConstraints = CA:false
extendedKeyUsage = serverAuth
subjectAltName = ${hosts.map((host) => `DNS:${host}`).join(', ')}
`;
  writeFileSync(join(directory, 'openssl.cnf'), config);
  for (const [name, signer] of Object.entries({ authority: '', server: ' -CA authority.pem -CAkey authority.key' })) {
    const args = `req ${NEW_KEY_ARGUMENTS} -subj /CN=${name} -extensions ${name} -keyout ${name}.key -out ${name}.pem${signer}`;
    execFileSync('openssl', args.split(' '), { cwd: directory, stdio: 'pipe' });
  }
  const [key, cert] = ['server.key', 'server.pem'].map((name) => readFileSync(join(directory, name)));
  return { authority: join(directory, 'authority.pem'), key, cert };
}
