import type { LeaseRequest } from '@llmorch/pool';
import { createInputError, type HostTool, type RunOptions, type Tool } from '@llmorch/protocol';
import { message } from './messages.ts';
import type { SchemaCompiler } from './output/schema-compiler.ts';

/** Returns `tool` unchanged. Infers the input type of `run` from the `input` schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

/** Adds `tools` to `request` as provider tools, each of which validates its input and returns a string. */
export async function addTools(request: LeaseRequest, tools: RunOptions['tools'], compileSchema: SchemaCompiler) {
  if (!tools) return request;
  const { settings } = request;
  const entries = Object.entries(tools).map(async ([name, { description, input, run }]) => {
    const schema = await compileSchema(input);
    if (schema.json.type !== 'object') throw createInputError(message('tool.notObject', { name }));
    const callTool: HostTool['call'] = async (rawInput, signal) => {
      const { value, reasons } = await schema.validate(rawInput);
      if (reasons) throw new Error(`The input does not meet the tool's schema:\n${reasons.join('\n')}`);
      const result = await run(value, { signal, cwd: settings.cwd });
      return typeof result === 'string' ? result : (JSON.stringify(result) ?? 'Done.');
    };
    return [name, { description, inputSchema: schema.json, call: callTool }] as const;
  });
  return { ...request, settings: { ...settings, tools: Object.fromEntries(await Promise.all(entries)) } };
}
