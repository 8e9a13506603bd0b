import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';

let reservedDescriptor: number | undefined;

/** Reserves one file descriptor, so that child processes can still be found and terminated after EMFILE. */
export function reserveDescriptor(): void {
  try {
    reservedDescriptor ??= openSync(devNull, 'r');
  } catch {
    // No descriptor is available. The next `acquireWatchdog` call retries.
  }
}

export function releaseReservedDescriptor(): void {
  if (reservedDescriptor !== undefined) closeSync(reservedDescriptor);
  reservedDescriptor = undefined;
}

export function retryWithReservedDescriptor<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (reservedDescriptor === undefined || Object(error).code !== 'EMFILE') throw error;
    releaseReservedDescriptor();
    try {
      return read();
    } finally {
      reserveDescriptor();
    }
  }
}
