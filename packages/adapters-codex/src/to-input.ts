import { readWire, type TurnInput } from '@llmorch/adapter-base';
import type { JsonRpc } from '@llmorch/transport-pipe';
import { skillsSchema } from './wire.ts';

// Matches `$name`, or a link such as `[$name](path)`, which selects a skill by `path` regardless of `name`.
const SKILL_MENTION = /\$([\w:-]+)(\]\s*\()?/g;
const WORD_JOINER = '\u2060';

export async function toInput(rpc: JsonRpc, { text, images }: Pick<TurnInput, 'text' | 'images'>, cwd: string) {
  return [
    { type: 'text', text: await escapeSkillMentions(rpc, text, cwd) },
    ...images.map(({ mimeType, base64 }) => ({ type: 'image', url: `data:${mimeType};base64,${base64}` })),
  ];
}

/** Inserts `WORD_JOINER` only in mentions that would inline a skill. Any other `$variable` in `text` is unchanged. */
async function escapeSkillMentions(rpc: JsonRpc, text: string, cwd: string): Promise<string> {
  if (text.search(SKILL_MENTION) < 0) return text;
  const { data } = readWire(skillsSchema, await rpc.request('skills/list', { cwds: [cwd], forceReload: true }));
  const skillNames = new Set(data.flatMap(({ skills }) => skills.map(({ name }) => name)));
  return text.replace(SKILL_MENTION, (mention, name: string, link?: string) =>
    link || skillNames.has(name) ? `$${WORD_JOINER}${mention.slice(1)}` : mention,
  );
}
