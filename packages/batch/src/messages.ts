import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'batch.taskLine': '{file}, line {line}',
  'batch.taskNumber': 'Task {number}',
  'batch.twoLines': '{first}\n{second}',
  'batch.unreadable': 'Cannot read the tasks in {file}: {detail}',
  'batch.noTasks':
    'There are no tasks. Write one on each line: a JSON object with a "prompt", or a row below a header.',
  'batch.notJson':
    '{subject}: this is not valid JSON. Write each task as one object on one line, with no comma after it.',
  'batch.lineTooLong': '{subject}: the line is longer than {mib} MiB. Write each task on a line of its own.',
  'batch.repeatedId': '"id" is {id}, which is already used ({first}). Give each task a unique id, or none.',
  'batch.killed': 'The batch was killed while this task ran. Run it again to resume.',
  'batch.interrupted': 'The batch was interrupted. Run it again to resume.',
  'batch.unmetered':
    '{provider} finished a task without reporting its usage, so the budget cannot be enforced. Set its metadata.prices if it reports tokens, or run without that budget.',
  'batch.budgetSpent': 'The budget is exhausted. Raise it and run the batch again to resume.',
  'batch.taskRow': '{file}, row {row}',
  'batch.notRunner': 'must be an orchestrator or a queue.',
  'batch.notTasks': 'must be the path of a file, or a list of tasks.',
  'batch.tooDeep': '{subject}: a value is nested more than {limit} levels deep. Flatten it.',
  'batch.noValue': 'The task has no value for {placeholder}. Add one, or write \\{placeholder} to keep it as text.',
  'batch.noColumn':
    'there is no column for {placeholder}. Add one, or write \\{placeholder} to keep it as text. The columns are: {columns}',
  'batch.noPromptColumn':
    'there is no column "prompt". Add one, or pass --prompt or --prompt-file. The columns are: {columns}',
  'batch.noUsedColumn':
    'every row would be the same task. Name the column of directories "cwd", or use a column in the prompt. The columns are: {columns}',
  'batch.twoColumns': 'two columns are named "{name}". Rename one.',
  'batch.extraCells':
    "the row has more cells than the header's {count}. Put a cell that contains the separator in double quotes.",
  'batch.openQuote': "a cell's double quote is not closed. Close it, and write each quote inside a quoted cell twice.",
  'batch.rowTooLong': 'the row is longer than {mib} MiB. Check for an unclosed double quote.',
  'batch.emptyCell':
    'the row has no value in the column "{name}". Add one, or delete the row if it is a total or a comment.',
  'batch.formulaError': '"{name}" contains {value}, which is a formula error. Fix it in the spreadsheet.',
  'batch.cellNotJson': 'must be a JSON object.',
  'batch.unknownId': 'No task has the id "{id}". Use --dry-run without --only to list them.',
  'batch.trialsInPlace': "Compared runs must be isolated from each other's edits. Add --worktree.",
  'batch.noProviders': 'There are no providers to compare. Start a worker, or specify them with --provider.',
  'batch.madeRoom': 'The task was preempted while its provider was paused. Run the batch again to resume.',
  'batch.followUpKilled': 'The batch was killed while --on-success ran, so that command may be incomplete.',
  'batch.followUpFailed': '--on-success exited with status {status}. {output}',
  'batch.followUpOverdue': '--on-success timed out after {limit}, and was stopped.',
  'batch.unusedPrompt':
    "Every task already has a prompt, so --prompt would have no effect. Remove it, or use {placeholder} in it to insert each task's prompt.",
});
