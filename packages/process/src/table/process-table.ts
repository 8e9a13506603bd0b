export interface ProcessInfo {
  pid: number;
  parentPid: number;
  /** The pid of the session leader, or of the process group leader if the platform does not report sessions. */
  leaderPid: number;
  /** Start time in ms since a platform-specific epoch. Identifies a process together with `pid`, as pids are reused. */
  started: number;
  residentBytes: number;
  /** Returns the initial environment as one string, or an empty string if it is unreadable. */
  readEnvironment(): string;
  readArgv(): string[];
}

/** Methods reject if a scan fails, so a failure is never mistaken for an exited process. */
export interface ProcessTable {
  /** The resolution of `ProcessInfo.started`. */
  readonly resolutionMs: number;
  /** Lists the non-zombie processes that started at or after `minStartTime`. */
  list(minStartTime: number): Promise<ProcessInfo[]>;
  get(pid: number): Promise<ProcessInfo | undefined>;
}
