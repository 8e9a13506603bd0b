import { defineMessages, type Message } from '@llmorch/protocol';
import type { StartingPoint } from '@llmorch/workspace';

export const message = defineMessages({
  'batch.promptTooLong': 'exceeds the limit of 16 MiB. Save the text in a file, and attach the file.',
  'batch.noFolder': '"cwd" is {folder}, which is not a directory.',
  'batch.noAttachment': '"attachments" contains {file}, which is not a file.',
  'batch.noProgram':
    'Cannot find the executable "{program}". "setup" and "verify" are argument lists that run without a shell, such as ["npm","test"].',
  'batch.locked': 'Another batch is writing to {file}. Wait for it to finish, or choose another results file.',
  'batch.resultsNotFile':
    '{file} is not a regular file, so a batch could not resume from it. Choose another results file.',
  'batch.foreignResults': '{file} does not contain batch results, and was not modified. Choose another results file.',
  'batch.damagedResults':
    '{file}, line {line}: this is not a batch result. Fix or delete that line, then run the batch again.',
  'batch.newerResults': '{file} is in format {version}, from a newer llmorch. Upgrade to resume it.',
  'batch.diskFull':
    'There is no disk space to write {file}. The results saved so far are intact. Free some space, then run the batch again to resume.',
  'batch.unwritable': 'Cannot write {file}: {detail}',
  'batch.noPrices':
    '{provider} reports no cost, so a dollar budget cannot be enforced. Set its metadata.prices in the config, or use a token budget.',
  'batch.dirtyCheckout':
    '{folder} has uncommitted changes. Its tasks start from the last commit, without those changes.',
  'batch.setupFailed': 'The worktree could not be set up. {complaint}',
  'batch.commandFailed': 'The command "{command}" must pass, but exited with status {status}. Its output:\n{output}',
  'batch.commandOverdue': 'The command "{command}" must pass, but timed out after {limit}.',
  'queue.relativeFolder': 'must be an absolute path.',
  'job.noResults': 'There is no results file at {file}.',
  'job.shellSyntax':
    "{subject} runs without a shell, so it cannot use {syntax}. Put the command in a script, or in sh -c '…'.",
  'job.twoLines': '{first}\n{second}',
  'job.needsWorktree': '"{field}" applies only to a task in a worktree. Add --worktree, or remove the option.',
  'job.protectNeedsGit': '"protect" needs git to detect changes, and {folder} is not in a repository.',
  'job.noSandbox':
    '"verify" runs code that the agent may have written, and no sandbox is available. {reason} To run it with your user\'s privileges, add --no-sandbox, or sandbox: false.',
  'job.withheld':
    'These secret variables were not passed to the command: {names}. To pass one, use --pass-env, or "passEnv".',
  'job.tooDeep': 'The result is nested more than {limit} levels deep, and cannot be stored.',
  'job.refused':
    'The agent changed nothing, and these tool calls were denied: {tools}. Allow the ones that it needs, or change the prompt.',
  'run.workInProgress':
    'The worktree starts from {branch}, which has commits that {usual} lacks. They will be in the new branch too.',
  'caps.refused': '{what} The operator of this llmorch instance can allow it with {setting} in its config.',
  'caps.permissions': 'The task requests "{asked}", and the maximum allowed level here is "{cap}".',
  'caps.needsFull': 'This value of "{option}" is accepted only where "full" is allowed.',
  'caps.option': 'This value of "{option}" is not allowed here.',
  'caps.command': 'The command "{command}" is not allowed here.',
  'caps.variable': 'The variable {variable} is not passed to tasks here.',
  'caps.path': '{path} does not exist in the allowed directories.',
});

export function describeWorkInProgress({ branch, commit, defaultBranch }: StartingPoint): Message {
  return message('run.workInProgress', { branch: branch ?? commit, usual: String(defaultBranch) });
}
