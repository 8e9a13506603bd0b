import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import GithubSlugger from 'github-slugger';
import { marked, type Token } from 'marked';
import { expect, it } from 'vitest';
import { runTypeScriptCompiler } from '../../tooling/compile.ts';
import { root } from '../../tooling/release/packages.ts';

function readTokens(file: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(file, 'utf8')), (token) => void tokens.push(token));
  return tokens;
}

const lsFilesArgs = ['-c', 'safe.directory=*', 'ls-files', '-z', '--cached', '--others', '--exclude-standard', '*.md'];
const pages = execFileSync('git', lsFilesArgs, { cwd: root, encoding: 'utf8' })
  .split('\0')
  .filter((page) => page && existsSync(join(root, page)))
  .map((page) => ({ page, tokens: readTokens(join(root, page)) }));

it('compiles every TypeScript block of every page as a separate module', { timeout: 180_000 }, () => {
  // Every package resolves from `tests/`, and git ignores `node_modules`.
  using tempDirectory = mkdtempDisposableSync(join(root, 'tests/node_modules/.blocks-'));
  const files = pages.flatMap(({ page, tokens }) =>
    tokens
      .flatMap((token) => (token.type === 'code' && /^(ts|typescript)\b/.test(token.lang ?? '') ? token.text : []))
      .map((code, index) => {
        const file = join(tempDirectory.path, `${page.replaceAll('/', '-')}.block-${index + 1}.mts`);
        writeFileSync(file, code);
        return file;
      }),
  );
  expect(files.length).toBeGreaterThan(20);

  // OpenTelemetry is installed only in the package that depends on it.
  const paths = { '@opentelemetry/*': [join(root, 'packages/orchestrator/node_modules/@opentelemetry/*')] };
  expect(runTypeScriptCompiler(files, { noEmit: true, paths })).toBe('');
});

function readAnchors(file: string): string[] {
  const slugger = new GithubSlugger();
  return readTokens(file).flatMap((token) => (token.type === 'heading' ? slugger.slug(token.text) : []));
}

function isValidLink(page: string, href: string): boolean {
  const [path, anchor] = href.split('#').map(decodeURIComponent);
  const target = path ? resolve(root, dirname(page), path) : join(root, page);
  return existsSync(target) && (!anchor || !target.endsWith('.md') || readAnchors(target).includes(anchor));
}

it('has no relative link to a file or a heading that does not exist', () => {
  const links = pages.flatMap(({ page, tokens }) =>
    tokens.flatMap((token) => ('href' in token && !URL.canParse(token.href) ? { page, href: token.href } : [])),
  );
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter(({ page, href }) => !isValidLink(page, href))).toEqual([]);
});
