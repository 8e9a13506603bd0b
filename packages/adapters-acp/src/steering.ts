import type { Answer, TurnInput } from '@llmorch/adapter-base';

/** Queues the text that a caller adds to one running turn. */
export function createSteeringQueue(sendPrompt: (input: TurnInput) => Promise<Answer>, promptsJoin: boolean) {
  const queuedTexts: string[] = [];
  const pendingAnswers: Promise<Answer>[] = [];
  const sendText = (text: string) => sendPrompt({ text, images: [], attachments: [] });

  return {
    add(text: string): void {
      if (!promptsJoin) return void queuedTexts.push(text);
      const answer = sendText(text);
      // Prevents an unhandled rejection: if the first prompt fails, `answer` is never awaited.
      answer.catch(() => {});
      pendingAnswers.push(answer);
    },
    /** Removes and returns the queued text, for an agent that polls for it. */
    take: () => queuedTexts.splice(0),
    /** Sends a prompt. Resolves when the model has also answered all text added in the meantime. */
    async prompt(input: TurnInput): Promise<Answer> {
      let answer = await sendPrompt(input);
      while (pendingAnswers.length + queuedTexts.length > 0)
        answer = await (pendingAnswers.shift() ?? sendText(queuedTexts.splice(0).join('\n\n')));
      return answer;
    },
  };
}
