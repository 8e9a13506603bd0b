import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Runs conformance files first. Vitest estimates duration from file size, but these are small and the slowest. */
export class ConformanceFirstSequencer extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const getSortKey = ({ moduleId }: TestSpecification) => Number(!moduleId.includes('conformance'));
    return (await super.sort(files)).toSorted((a, b) => getSortKey(a) - getSortKey(b));
  }
}
