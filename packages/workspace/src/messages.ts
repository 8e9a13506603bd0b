import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'batch.noGit': 'Worktrees need git, which is not on PATH. Install it.',
  'batch.gitFailed': '"git {command}" failed in {folder}: {output}',
  'batch.notRepository': 'a worktree needs a git repository, and git finds no usable one at {folder}: {output}',
  'batch.bareRepository': '{folder} is not in a working tree. Set "cwd" to a non-bare clone.',
  'batch.noCommits': '{folder} has no commit for a worktree to start from. Commit its files first.',
  'batch.folderNotCommitted':
    "{folder} is not in its repository's last commit, so a worktree would lack it. Commit it first.",
  'batch.submoduleEdited':
    'The agent changed the submodule {path}, which cannot be committed to a branch of this repository. Run the task in that submodule instead.',
  'batch.nestedRepository':
    'The agent left a git repository in {path}, whose files cannot be committed. Prompt it to remove the .git directory there, or ignore the path.',
  'workspace.oddSetting': 'The git setting {name} has "=" in its name, so llmorch cannot disable it. Rename it.',
  'workspace.noBase': '"base" is {base}, and {folder} has no such branch, tag or commit. Fetch it, or specify another.',
  'workspace.workGone':
    'The work of this conversation, commit {commit}, is no longer in {folder}. Run the task without "resume".',
});
