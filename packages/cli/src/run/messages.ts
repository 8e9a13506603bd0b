import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'run.flag.worktree': 'Work in a private checkout, and commit the changes to a new branch.',
  'run.flag.base': 'The branch, tag or commit that the worktree starts from. Default: HEAD.',
  'run.flag.branch': "The name of the new branch. Default: llmorch/ and the prompt's first words.",
  'run.flag.commitMessage': "The commit message. Default: the prompt's first line.",
  'flag.protect': 'Files that the agent must not modify, such as the tests. Repeatable.',
  'run.flag.setup': 'A command that prepares the worktree.',
  'run.flag.verify': 'A command that must pass. If it fails, its output is sent to the agent.',
  'run.flag.repairs': 'The maximum number of repair turns after --verify or --schema fails. Default: 1.',
  'run.waiting': 'Waiting until {until}. To limit the wait, use --timeout total=TIME. {error}',
  'run.waitingForStdin': 'Waiting for input on stdin. If there is none, run the command with < /dev/null.',
  'run.lateStdin':
    'More input arrived on stdin after the agent had run a tool, so the task was stopped. Send the whole prompt on stdin, with no PROMPT.',
  'run.dirty': 'The worktree starts from the last commit, without the uncommitted changes in {folder}.',
  'run.configOnServer': 'A server uses its own config. Remove --config, or else --server and LLMORCH_SERVER.',
  'run.gap': 'Some progress events were dropped, because they arrived faster than they were read.',
  'run.passed': '· {command}: passed',
  'run.failed': '· {command}: failed',
  'run.repair': 'The work failed validation, and the agent is repairing it.',
  'run.onBranch': {
    one: 'The branch {branch} has the change, in {count} file.',
    other: 'The branch {branch} has the change, in {count} files.',
  },
  'run.unchanged': 'Nothing was changed.',
  'run.kept': 'The partial work is saved. To see it: git show {commit}',
  'run.before': "The directory's state before the task is commit {commit}.",
  'run.carryOn': 'To resume: {command}',
});
