import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse, request as sendRequest } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createGate, type Gate } from '../server/gate.ts';
import { sendReply } from '../server/respond-with-step.ts';
import { createCertificate } from './certificate.ts';
import { ACCOUNT, createTokens, EMAIL, type Tokens } from './tokens.ts';

/** A mock of the vendors' account services for one user. It is the CLI's HTTPS proxy, and contacts no real host. */
export interface Vendor extends AsyncDisposable {
  /** The proxy URL. */
  readonly url: string;
  /** Environment variables that make a CLI use the proxy and trust its certificate. */
  readonly env: Readonly<Record<string, string>>;
  /** The current tokens. Refresh tokens are single-use, except at Google, so older credentials are invalid. */
  readonly tokens: Tokens;
  readonly renewals: number;
  /** Blocks each token refresh response at the returned gate, after the old refresh token is invalidated. */
  holdRenewals(): Gate;
  /** While `true`, the token and account endpoints respond with HTTP 503. */
  down: boolean;
  close(): Promise<void>;
}

const HOUR_MS = 3_600_000;
/** Delays the TLS handshake. With no latency, Node's HTTP client treats the socket as stale. */
const LATENCY_MS = 100;
const DOMAINS = ['anthropic.com', 'claude.com', 'claude.ai', 'openai.com', 'chatgpt.com', 'googleapis.com'];
const SCOPES = 'user:inference user:profile';
const UNAVAILABLE = { error: { code: 503, message: 'The service is currently unavailable.', status: 'UNAVAILABLE' } };
const EXPIRED = { type: 'error', error: { type: 'authentication_error', message: 'OAuth token has expired.' } };
/** Stops cloud SDKs from requesting credentials from the metadata address, which bypasses the proxy. */
const NO_METADATA_SERVER = { AWS_EC2_METADATA_DISABLED: 'true', METADATA_SERVER_DETECTION: 'none' };
const WORKSPACE = { workspace_backend_origin: 'https://chatgpt.com', account_routing_override: 'NO_CONSTRAINT' };
const ACCOUNT_ENDPOINTS: readonly [path: RegExp, body: object][] = [
  [/\/accounts\/check/, { accounts: [{ id: ACCOUNT, ...WORKSPACE }] }],
  [/\/tokeninfo/, { expires_in: 3600, scope: 'https://www.googleapis.com/auth/cloud-platform' }],
  [/\/userinfo/, { email: EMAIL }],
  [/:loadCodeAssist/, { currentTier: { id: 'standard-tier' }, cloudaicompanionProject: 'dummy-project' }],
];

/** Starts a mock of the vendors' services on loopback, which forwards model requests to `model`. Requires `openssl`. */
export async function startVendor(model: { readonly url: string }, login: 'valid' | 'expired' = 'valid') {
  const directory = mkdtempSync(join(tmpdir(), 'vendor-'));
  const hosts = DOMAINS.flatMap((domain) => [domain, `*.${domain}`]);
  const { authority, ...tlsOptions } = createCertificate(directory, hosts);
  const state = { tokens: createTokens(0, Date.now() + (login === 'valid' ? 24 : -24) * HOUR_MS), renewals: 0 };
  let renewalGate: ReturnType<typeof createGate> | undefined;

  async function renewTokens(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!(await text(request)).includes(state.tokens.refresh)) {
      return sendReply(response, { status: 400, body: { error: 'invalid_grant' } });
    }
    const renewed = createTokens(++state.renewals, Date.now() + 24 * HOUR_MS);
    const isGoogle = request.headers.host?.includes('googleapis.com');
    state.tokens = isGoogle ? { ...renewed, refresh: state.tokens.refresh } : renewed;
    const { access, refresh } = state.tokens;
    await renewalGate?.pass();
    const tokens = { access_token: access, id_token: access, refresh_token: refresh };
    sendReply(response, { status: 200, body: { ...tokens, token_type: 'Bearer', expires_in: 86_400, scope: SCOPES } });
  }

  function isInvalidToken(authorization: string | undefined): boolean {
    const { access, expiresAt } = state.tokens;
    return authorization !== undefined && (!authorization.endsWith(access) || expiresAt < Date.now());
  }

  function handleRequest(request: IncomingMessage, response: ServerResponse): void {
    const { url: path = '', method, headers } = request;
    const isRenewal = /\/token$/.test(path);
    const body = ACCOUNT_ENDPOINTS.find(([endpoint]) => endpoint.test(path))?.[1];
    const destroyResponse = () => response.destroy();
    if (headers.upgrade) sendReply(response, { status: 426, body: {} });
    else if (vendor.down && (isRenewal || body)) sendReply(response, { status: 503, body: UNAVAILABLE });
    else if (isRenewal) renewTokens(request, response).catch(destroyResponse);
    else if (isInvalidToken(headers.authorization)) sendReply(response, { status: 401, body: EXPIRED });
    else if (body) sendReply(response, { status: 200, body });
    else {
      const { hostname, port } = new URL(model.url);
      const upstreamRequest = sendRequest({ hostname, port, path, method, headers, agent: false }, (reply) =>
        reply.on('error', destroyResponse).pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
      );
      response.once('close', () => upstreamRequest.destroy());
      request.pipe(upstreamRequest.on('error', destroyResponse));
    }
  }

  const httpsServer = createSecureServer({ ...tlsOptions, keepAliveTimeout: 0 }, handleRequest);
  const tunnels = new Set<Duplex>();
  const proxy = createServer((_, response) => sendReply(response, { status: 403, body: {} }));
  proxy.on('connect', (_, socket) => {
    tunnels.add(socket.on('error', () => {}).once('close', () => tunnels.delete(socket)));
    socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    setTimeout(() => socket.destroyed || httpsServer.emit('connection', socket), LATENCY_MS).unref();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');

  async function closeVendor(): Promise<void> {
    for (const tunnel of tunnels) tunnel.destroy();
    await new Promise((closed) => proxy.close(closed).closeAllConnections());
    await rm(directory, { recursive: true, force: true });
  }

  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const caVariables = { NODE_EXTRA_CA_CERTS: authority, SSL_CERT_FILE: authority, CODEX_CA_CERTIFICATE: authority };
  const vendor: Vendor = Object.assign(state, {
    url,
    env: { HTTPS_PROXY: url, HTTP_PROXY: url, ...caVariables, ...NO_METADATA_SERVER },
    holdRenewals: () => (renewalGate ??= createGate()),
    down: false,
    close: closeVendor,
    [Symbol.asyncDispose]: closeVendor,
  });
  return vendor;
}
