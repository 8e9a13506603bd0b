import type { Call } from '../script.ts';
import type { OfferedTool, ScriptedToolUse } from './api.ts';

type ToolChoice = Omit<ScriptedToolUse, 'id'>;

/** Codex offers OpenAI models a single tool, `exec`, which runs JavaScript that can call these tools. */
const CODE_MODE_TOOLS: readonly OfferedTool[] = [
  { name: 'exec_command', parameters: ['cmd'] },
  { name: 'apply_patch', parameters: [] },
];

/** Maps `call` to one of `tools`. If none matches, returns a call to a tool that the CLI does not have. */
export function chooseTool(call: Call, tools: readonly OfferedTool[]): ToolChoice {
  if ('tool' in call && !('mcp' in call)) return { name: call.tool, input: call.input, namespace: call.namespace };
  const execTool = tools.find(({ name, parameters }) => name === 'exec' && parameters.length === 0);
  if (execTool) {
    const { name, input } = chooseTool(call, CODE_MODE_TOOLS);
    const code = `text(await tools.${name.replace(/\W/g, '_')}(${JSON.stringify(input)}));`;
    return { name: execTool.name, namespace: execTool.namespace, input: code };
  }
  if ('shell' in call) return chooseShellTool(call.shell, tools);
  if ('write' in call) return chooseWriteTool(call.write, call.content, tools);
  if ('read' in call) {
    const paths = { file_path: call.read, filePath: call.read, path: call.read, files: [{ path: call.read }] };
    const readCall = buildToolCall(tools, /^(read(_files?)?|view)$/i, paths);
    return readCall ?? chooseShellTool(`cat ${quoteShellWord(call.read)}`, tools);
  }
  if ('fetch' in call) return chooseFetchTool(call.fetch, tools);
  return chooseMcpTool(call.mcp, call.tool, call.input ?? {}, tools);
}

/** Returns a call that passes `value` to the CLI's structured output tool, or `undefined` if it has none. */
export function chooseOutputTool(value: unknown, tools: readonly OfferedTool[]): ToolChoice | undefined {
  const tool = tools.find(({ name }) => /^structured_?output$/i.test(name));
  if (!tool) return undefined;
  // Tool input must be an object, so a schema of any other type is wrapped in a single property.
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return { name: tool.name, input: isObject ? value : { [tool.parameters[0] ?? 'value']: value } };
}

export function quoteShellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function chooseShellTool(command: string, tools: readonly OfferedTool[]): ToolChoice {
  const values = { command, cmd: command, commands: [command], description: 'Run a command' };
  const namePattern = /^(bash|shell|run_shell_command|exec_command|shell_command|run_commands)$/i;
  return buildToolCall(tools, namePattern, values) ?? { name: 'shell', input: { command } };
}

function chooseWriteTool(path: string, content: string, tools: readonly OfferedTool[]): ToolChoice {
  const lines = content.replace(/\n$/, '').replace(/^/gm, '+');
  const patch = `*** Begin Patch\n*** Add File: ${path}\n${lines}\n*** End Patch`;
  const patchTool = tools.find(({ name, parameters }) => name === 'apply_patch' && parameters.length === 0);
  if (patchTool) return { name: patchTool.name, namespace: patchTool.namespace, input: patch };
  const values = { file_path: path, filePath: path, path, content, file_text: content, new_text: content };
  return (
    buildToolCall(tools, /^(write(_file)?|create|editor)$/i, values) ??
    buildToolCall(tools, /^apply_patch$/, { input: patch, patchText: patch }) ??
    chooseUnlistedWriteTool(path, content, tools) ??
    // Codex offers no patch tool to an unknown model, and interprets this command as a patch.
    chooseShellTool(`apply_patch <<'END_OF_PATCH'\n${patch}\nEND_OF_PATCH`, tools)
  );
}

/** Claude Code and OpenCode omit the write tool in read-only tasks. Returns a call to that tool regardless. */
function chooseUnlistedWriteTool(path: string, content: string, tools: readonly OfferedTool[]): ToolChoice | undefined {
  if (tools.some(({ name }) => name === 'Read')) return { name: 'Write', input: { file_path: path, content } };
  const isOpencode = tools.some(({ name, parameters }) => name === 'read' && parameters.includes('filePath'));
  return isOpencode ? { name: 'write', input: { filePath: path, content } } : undefined;
}

function chooseFetchTool(url: string, tools: readonly OfferedTool[]): ToolChoice {
  const input = { url, prompt: `Summarise ${url}` };
  // Claude Code and Qwen Code omit their web tool from the request until the model searches for it.
  if (tools.some(({ name }) => name === 'ToolSearch')) return { name: 'WebFetch', input };
  const values = { ...input, format: 'text', requests: [input] };
  return (
    buildToolCall(tools, /^(web_?fetch|FetchURL|fetch_web_content)$/i, values) ??
    buildToolCall(tools, /^tool_call$/, { name: 'web_fetch', arguments: input }) ??
    chooseShellTool(`curl -s ${quoteShellWord(url)}`, tools)
  );
}

function chooseMcpTool(server: string, tool: string, input: object, tools: readonly OfferedTool[]): ToolChoice {
  const normalizeName = (name: string) => name.replace(/[\W_]+/g, '_');
  const expectedSuffix = normalizeName(`_${server}_${tool}`);
  const matchingTool = tools.find(({ namespace = '', name }) =>
    normalizeName(`_${namespace}_${name}`).endsWith(expectedSuffix),
  );
  if (matchingTool) return { name: matchingTool.name, namespace: matchingTool.namespace, input };
  const name = `mcp__${server}__${tool}`;
  // Qwen Code exposes MCP tools only through `tool_call`, which takes the tool name.
  return buildToolCall(tools, /^tool_call$/, { name, arguments: input }) ?? { name, input };
}

/** Returns a call to the first tool that matches `namePattern`, with the `values` that it has parameters for. */
function buildToolCall(tools: readonly OfferedTool[], namePattern: RegExp, values: object): ToolChoice | undefined {
  const tool = tools.find(({ name }) => namePattern.test(name));
  if (!tool) return undefined;
  const input = Object.fromEntries(Object.entries(values).filter(([key]) => tool.parameters.includes(key)));
  return { name: tool.name, namespace: tool.namespace, input };
}
