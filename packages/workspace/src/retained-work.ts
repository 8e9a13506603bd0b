// What llmorch stores in a repository besides branches: retained commits, and the resume points of conversations.
import { hash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LlmorchError } from '@llmorch/protocol';
import * as z from 'zod';
import { getBranchName } from './branches.ts';
import { message } from './messages.ts';
import { openRepository, type Repository, resolveCommit } from './repository.ts';

// Outside refs/heads, because users push `llmorch/*`.
const REF_PREFIX = 'refs/llmorch';

const commitIdSchema = z.string().regex(/^[0-9a-f]{40,64}$/);
const resumePointSchema = z.object({
  /** The commit that the first worktree started from. */
  base: commitIdSchema,
  /** The latest commit, of a successful or a failed run. */
  commit: commitIdSchema,
  /** The branch of the latest successful run. */
  branch: z.object({ name: z.string(), tip: commitIdSchema }).optional(),
  /** The name of the worktree's temp directory. A resume reuses it, because the history has paths in it. */
  place: z.string().regex(/^llmorch-[\w-]+$/),
});

/** The commit and branch from which a conversation resumes. */
export type ResumePoint = z.infer<typeof resumePointSchema>;

/** Creates a ref that protects `commit` from gc. `kind` is `kept` for failed work, and `before` for the user's. */
export async function retainCommit(
  { git }: Repository,
  kind: 'kept' | 'before',
  id: string,
  commit: string,
): Promise<void> {
  const name = getBranchName(id).slice('llmorch/'.length);
  await git(['update-ref', `${REF_PREFIX}/${kind}/${name}-${commit.slice(0, 12)}`, commit]);
}

const getResumeDirectory = ({ commonDir }: Repository) => join(commonDir, 'llmorch');
const getResumeFile = (repository: Repository, conversationId: string) =>
  join(getResumeDirectory(repository), `${hash('sha256', conversationId).slice(0, 32)}.json`);

export async function saveResumePoint(
  repository: Repository,
  conversationId: string,
  resumePoint: ResumePoint,
): Promise<void> {
  const file = getResumeFile(repository, conversationId);
  const temporary = `${file}.${randomUUID()}`;
  await mkdir(getResumeDirectory(repository), { recursive: true });
  await writeFile(temporary, JSON.stringify(resumePoint), { flush: true });
  await rename(temporary, file);
}

/** Includes any commits that the user has added to a finished task's branch. */
export async function findResumePoint(
  repository: Repository,
  conversationId: string,
): Promise<ResumePoint | undefined> {
  const resumePoint = await readResumePoint(getResumeFile(repository, conversationId));
  if (!resumePoint) return undefined;
  const { branch, commit } = resumePoint;
  const tip = branch?.tip === commit && (await resolveCommit(repository.git, `refs/heads/${branch.name}`));
  if (branch && tip) return { ...resumePoint, commit: tip, branch: { ...branch, tip } };
  if (await resolveCommit(repository.git, commit)) return resumePoint;
  throw new LlmorchError('resume_failed', message('workspace.workGone', { commit, folder: repository.directory }));
}

async function readResumePoint(file: string): Promise<ResumePoint | undefined> {
  try {
    return resumePointSchema.safeParse(JSON.parse(await readFile(file, 'utf8'))).data;
  } catch (error) {
    if (error instanceof SyntaxError || Object(error).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Deletes the retained commits' refs in the repository of `directory`. Returns their count. */
export async function clearKept(directory: string): Promise<number> {
  const repository = await openRepository(directory);
  const { git } = repository;
  const deletions = await git(['for-each-ref', '--format=delete %(refname)', REF_PREFIX]);
  if (deletions) await git(['update-ref', '--no-deref', '--stdin'], { input: `${deletions}\n` });
  const branches = new Set((await git(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads'])).split('\n'));
  for (const name of await readdir(getResumeDirectory(repository)).catch(() => [])) {
    const file = join(getResumeDirectory(repository), name);
    const resumePoint = await readResumePoint(file);
    const branch = resumePoint?.branch;
    if (branch && branches.has(branch.name))
      await writeFile(file, JSON.stringify({ ...resumePoint, commit: branch.tip }));
    else await rm(file, { force: true });
  }
  return deletions ? deletions.split('\n').length : 0;
}
