packages:
  - packages/*
  - tests
  - tooling
  - challenges
  - examples
verifyDepsBeforeRun: install
engineStrict: true
shellEmulator: true
allowBuilds: { esbuild: false, msgpackr-extract: false }
# Tests may import any sibling without listing it, which keeps cycles out of the manifests.
publicHoistPattern: ["@llmorch/*", zod, execa]
minimumReleaseAgeExclude:
  - "@hono/node-server@2.2.1"
