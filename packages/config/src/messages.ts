import { defineMessages } from '@llmorch/protocol';

export const message = defineMessages({
  'file.missing': '{file} does not exist. Check the path.',
  'file.unreadable': 'Could not read {file}: {detail}',
  'file.tooLarge': '{file} exceeds {limit} bytes. Check that it is the right file.',
  'file.syntax': '{file}, line {line}, column {column}: not valid YAML or JSON. {detail}',
  'config.noAgent': 'No agent CLI is on PATH (searched for: {commands}). Install one, or configure yours in {file}.',
  'config.severalAgents':
    'Several agent CLIs are on PATH: {found}. Select the one that receives your code with "--provider {first}", or list them in {file}.',
  'config.unknownProvider': 'There is no provider "{name}". Choose one of: {names}.',
  'config.unknownAdapter':
    '{file}: the adapter "{adapter}" is neither one of {adapters} nor a package installed beside the config file or llmorch.',
  'config.brokenAdapter': '{file}: the adapter "{adapter}" could not be loaded: {detail}',
  'config.noFactory': '{file}: the package "{adapter}" does not export a provider factory as its default.',
  'config.noVariable': '{file}: "env.{name}" uses {variable}, which is not set. Set it, or remove the reference.',
});
