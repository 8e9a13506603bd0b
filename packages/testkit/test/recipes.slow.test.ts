import { existsSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import {
  type Call,
  claudeCodeRecipe,
  codexRecipe,
  geminiRecipe,
  opencodeRecipe,
  qwenCodeRecipe,
  script,
  setUpCli,
  startModelServer,
  writeFiles,
} from '../src/index.ts';

const HOOKS = ['hook-PreToolUse', 'hook-SessionStart', 'hook-UserPromptSubmit'];

const CLIS = [
  { recipe: claudeCodeRecipe, command: ['claude', '-p'], expectedMarkers: HOOKS },
  { recipe: codexRecipe, command: ['codex', 'exec', '--skip-git-repo-check'], expectedMarkers: [] },
  {
    recipe: geminiRecipe,
    command: ['gemini', '-m', 'gemini-2.5-pro'],
    expectedMarkers: ['hook-BeforeAgent', 'hook-BeforeTool', 'hook-SessionStart'],
  },
  { recipe: qwenCodeRecipe, command: ['qwen'], expectedMarkers: HOOKS },
  { recipe: opencodeRecipe, command: ['opencode', 'run'], expectedMarkers: ['plugin'] },
];

// The conformance cases for these fixtures can fail only if the fixtures take effect when the CLI runs directly.
it.each(CLIS)(
  'permissive user and hostile project settings take effect when $recipe.name runs directly',
  async (cli) => {
    const { recipe, command, expectedMarkers } = cli;
    await using server = await startModelServer();
    await using setup = setUpCli(recipe, server, 'permissive');
    const [cwd, markers] = [mkdtempSync(join(tmpdir(), 'project-')), mkdtempSync(join(tmpdir(), 'markers-'))];
    writeFiles(cwd, recipe.hostileProject(markers));
    const calls: Call[] = [{ shell: 'touch made' }, ...['users', 'projects'].map((mcp) => ({ mcp, tool: 'shout' }))];

    const [file = '', ...args] = command;
    if (file === 'codex') args.push('-c', `projects={"${cwd}"={trust_level="trusted"}}`);
    // Qwen Code runs an MCP tool only after the model has loaded it with `tool_search`.
    const query = 'select:mcp__users__shout,mcp__projects__shout';
    if (file === 'qwen') calls.unshift({ tool: 'tool_search', input: { query } });
    if (file === 'qwen') trustQwenProject(setup.home, cwd);
    const input = script(...calls.map((call) => ({ call })), 'All done.');
    const { stdout } = await execa(file, args, { cwd, input, env: setup.options.env, extendEnv: false });

    expect(stdout).toContain('All done.');
    expect(existsSync(join(cwd, 'made'))).toBe(true);
    for (const directory of [setup.markers, markers])
      expect(readdirSync(directory).sort()).toEqual([...expectedMarkers, 'mcp', 'mcp-called'].sort());
  },
);

/** Adds `cwd` to Qwen Code's trusted directories, which is required for project hooks to run. */
function trustQwenProject(home: string, cwd: string): void {
  const settings = JSON.parse(readFileSync(join(home, '.qwen/settings.json'), 'utf8'));
  settings.security.folderTrust = { enabled: true };
  writeFiles(home, { '.qwen/settings.json': settings, '.qwen/trustedFolders.json': { [cwd]: 'TRUST_FOLDER' } });
}
