import type { Masker, ProviderInfo, TaskEvent, ToolKind, Usage } from '@llmorch/protocol';
import { addUsage, formatToolCall } from '@llmorch/runtime';
import type { Checkpoint, Progress, Work } from '../executor.ts';
import { addEstimatedCost } from '../prices.ts';
import { type JobTask, writesInPlace } from '../task.ts';

interface TrackerOptions {
  readonly work: Work<JobTask>;
  readonly providers: readonly ProviderInfo[];
  readonly masker: Masker;
  report(progress: Progress): Promise<void>;
}

/** Derives a task's `Progress` from its events, and reports each change. */
export class ProgressTracker {
  progress: Progress;
  /** The provider and the model of the last attempt. */
  provider: ProviderInfo | undefined;
  model: string | undefined;
  /** The snapshot commit of the user's work. It is reported when an attempt starts. */
  before: string | undefined;
  readonly #options: TrackerOptions;
  /** The kinds of the tool calls that may have side effects: by id while they run, and as a set afterwards. */
  readonly #runningEffects = new Map<string, ToolKind>();
  readonly #finishedEffects = new Set<ToolKind>();
  #reportedUsage: Usage;
  #uncostedUsage: Usage = {};
  #attempt = 0;

  constructor(options: TrackerOptions) {
    const { trace, previousAttempts = 0 } = options.work;
    this.#options = options;
    this.progress = { state: 'waiting', attemptCount: previousAttempts, trace };
    this.before = trace.before;
    this.#reportedUsage = trace.usage;
  }

  listEffects(): ToolKind[] {
    return [...this.#finishedEffects, ...this.#runningEffects.values()];
  }

  /** Call it if the tool calls turned out to have changed nothing. */
  clearEffects(): void {
    this.#finishedEffects.clear();
    this.#runningEffects.clear();
  }

  // Neither method awaits its report: a caller whose `report` fails cancels the task itself.
  onEvent(event: TaskEvent): void {
    this.#attempt = event.attempt;
    this.#applyEvent(event)?.catch(() => {});
  }

  setActivity(text: string | undefined): void {
    const activity = text && this.#options.masker.diagnostic(text);
    this.update(this.progress.state, undefined, { activity }).catch(() => {});
  }

  /** Resolves when the change is durable. `details` replaces both `activity` and `until`. */
  async update(state: Progress['state'], changes?: Partial<Checkpoint>, details?: Partial<Progress>): Promise<void> {
    const previous = this.progress;
    const { activity, until } = details ?? previous;
    const attemptCount = (this.#options.work.previousAttempts ?? 0) + this.#attempt;
    const hasSameDetails = activity === previous.activity && until === previous.until;
    if (state === previous.state && !changes && hasSameDetails && attemptCount === previous.attemptCount) return;
    const provider = state === 'working' || state === 'answered' ? this.provider?.name : undefined;
    const trace = changes ? { ...previous.trace, ...changes } : previous.trace;
    this.progress = { state, provider, activity, until, attemptCount, trace };
    await this.#options.report(this.progress);
  }

  /** A CLI may report a cost long after its tokens, or never. Until then the configured prices estimate it. */
  #addUsage(usage: Usage): Usage {
    this.#reportedUsage = addUsage(this.#reportedUsage, usage);
    this.#uncostedUsage = usage.costUsd === undefined ? addUsage(this.#uncostedUsage, usage) : {};
    return addUsage(this.#reportedUsage, { costUsd: addEstimatedCost(this.#uncostedUsage, this.provider).costUsd });
  }

  #applyEvent(event: TaskEvent): Promise<void> | undefined {
    const { work, providers, masker } = this.#options;
    switch (event.type) {
      case 'start':
        this.provider = providers.find(({ name }) => name === event.provider);
        this.model = event.model;
        this.#reportedUsage = this.progress.trace.usage;
        this.#uncostedUsage = {};
        if (!writesInPlace(work.task)) return this.update('working', undefined, {});
        // An edit can happen before its event arrives, so a kill from now on counts as a partial edit.
        return this.update('working', { halfEdited: true, before: this.before }, {});
      case 'paused':
      case 'failover': {
        const isUnmodified =
          this.progress.trace.halfEdited && !work.trace.halfEdited && this.listEffects().length === 0;
        const changes = isUnmodified ? { halfEdited: undefined } : undefined;
        if (event.type === 'failover') return this.update('waiting', changes, {});
        return this.update('paused', changes, { until: event.until.getTime() });
      }
      case 'usage':
        return this.update('answered', { usage: this.#addUsage(event.usage) });
      case 'tool_start':
        if (!event.harmless) this.#runningEffects.set(event.tool.id, event.tool.kind);
        return this.update('working', undefined, { activity: masker.diagnostic(formatToolCall(event.tool)) });
      case 'tool_end':
        this.#runningEffects.delete(event.tool.id);
        if (!event.harmless) this.#finishedEffects.add(event.tool.kind);
        return this.update('working', undefined, {});
      case 'diagnostic':
      case 'reply':
        return undefined;
      default:
        return this.update('working');
    }
  }
}
