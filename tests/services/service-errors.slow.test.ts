import { type Agent, LlmorchError, traitsOf } from '@llmorch/protocol';
import {
  createSettings,
  type Step,
  serviceErrors,
  setUpCli,
  setUpLogin,
  startModelServer,
  startVendor,
} from '@llmorch/testkit';
import { afterAll, describe, expect, it } from 'vitest';
import { type RealCli, realClis } from '../../tooling/real-clis.ts';
import { createProject } from '../fleet/project.ts';
import { expectServiceError } from './expect-service-error.ts';
import { setupByRoute } from './route-setups.ts';

const errors = Object.entries(serviceErrors);
const routes = [...new Set(errors.flatMap(([, { through }]) => through))].sort();
const UNRECOGNIZED_ERROR = {
  status: 400,
  body: { type: 'error', error: { code: 400, type: 'invalid_request_error', message: 'Your seat has been moved.' } },
};

/** Sets up one CLI with the authentication method of `route`. Its process is reused across tests while `reusable`. */
async function openRoute({ name, recipe, create }: RealCli, route: string) {
  const server = await startModelServer({ record: false });
  const vendor = route.endsWith(':login') ? await startVendor(server) : undefined;
  const setup = vendor
    ? setUpLogin(name as Parameters<typeof setUpLogin>[0], vendor)
    : (setupByRoute[route]?.(server) ?? setUpCli(recipe, server));
  const settings = createSettings(createProject());
  let agent: Agent | undefined;

  return {
    /** Returns the error of the first retry event, or else of the turn. Failover is based on this error. */
    async getFirstError(errorResponse: Step['refuse']): Promise<LlmorchError> {
      server.startOutage({ refuse: errorResponse });
      if (!agent?.reusable) {
        await agent?.stop();
        agent = await create(setup.options).start(settings);
      }
      const conversation = await agent.open(settings);
      const controller = new AbortController();
      const outcome: unknown = await conversation
        .turn({
          prompt: 'Hello.',
          signal: AbortSignal.any([controller.signal, AbortSignal.timeout(30_000)]),
          onEvent: (event) => event.type === 'retry' && controller.abort(event.error),
        })
        .catch((error: unknown) => error);
      await conversation.close();
      return outcome instanceof LlmorchError
        ? outcome
        : expect.fail(`Expected an LlmorchError, but the turn ended with ${JSON.stringify(outcome)}`);
    },
    async close() {
      await agent?.stop();
      await Promise.all([vendor?.close(), server.close()]);
    },
  };
}

for (const cli of realClis) {
  describe.each(routes.filter((route) => route.split(':')[0] === cli.name))('through %s', (route) => {
    let routePromise: ReturnType<typeof openRoute> | undefined;
    const getRoute = () => (routePromise ??= openRoute(cli, route));
    const getFirstError = async (errorResponse: Step['refuse']) => (await getRoute()).getFirstError(errorResponse);
    afterAll(async () => (await routePromise)?.close());

    it('an unrecognized error allows failover', async () => {
      const error = await getFirstError(UNRECOGNIZED_ERROR);
      expect(traitsOf(error), error.message).toEqual({ fault: 'unknown', failover: true });
    });

    it.each(errors.filter(([, { through }]) => through.includes(route)))(
      '%s has the expected code and reset time',
      async (name, expected) => expectServiceError(await getFirstError(name), expected),
    );
  });
}
