import { readFile } from 'node:fs/promises';

/** Returns an id for process `pid` that, on Linux, is safe against pid reuse. Returns `undefined` if it has exited. */
export async function getOwnerId(pid: number): Promise<string | undefined> {
  if (process.platform !== 'linux') return isProcessRunning(pid) ? String(pid) : undefined;
  const stat = await readFile(`/proc/${pid}/stat`, 'latin1').catch((error) => {
    if (error.code !== 'ENOENT' && error.code !== 'ESRCH') throw error;
  });
  // The command name, in parentheses, may contain spaces.
  const { 0: state, 19: startTime } = stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
  return state === undefined || state === 'Z' ? undefined : `${pid}-${startTime}`;
}

/** Returns whether the process that created `fileName`, of the form `OWNER_ID.SUFFIX`, is still running. */
export async function isOwnerAlive(fileName: string): Promise<boolean> {
  const [ownerId = ''] = fileName.split('.');
  return ownerId === (await getOwnerId(Number.parseInt(ownerId, 10)));
}

function isProcessRunning(pid: number): boolean {
  try {
    // Signal 0 only tests whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
