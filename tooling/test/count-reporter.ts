import type { Reporter, TestModule } from 'vitest/node';

/** Prints `N passed, N failed` as the last line of a test run. CI sums these counts. */
export default class CountReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[], unhandledErrors: readonly unknown[]): void {
    const countTests = (state: 'passed' | 'failed') =>
      modules.flatMap((file) => [...file.children.allTests(state)]).length;
    const loadFailureCount = modules.filter((file) => file.errors().length > 0).length;
    process.stdout.write(
      `${countTests('passed')} passed, ${countTests('failed') + loadFailureCount + unhandledErrors.length} failed\n`,
    );
  }
}
