import { expect, it } from 'vitest';
import { parseSimpleCommands } from './simple-commands.ts';

it.each([
  ['cd src && npm test 2>&1 | tail -5; ls &', ['npm test 2>&1', 'tail -5', 'ls']],
  ['echo "a; b" \'$(c)\' d\\;e', ['echo "a; b" \'$(c)\' d\\;e']],
  ['echo "it\'s $(rm a)" `rm b`', ['rm a', 'rm b', 'echo "it\'s $(rm a)" `rm b`']],
  ['if true; then (rm a; rm b); fi', ['true', 'rm a', 'rm b']],
  ['for f in *; do\n  rm "$f" # it\'s gone\ndone\nrm a#b', ['rm "$f"', 'rm a#b']],
  ["cat > a <<'END'\nrm b; it's text\nEND\nrm c", ["cat > a <<'END'", 'rm c']],
])('finds the commands in %j', (line, commands) => {
  expect(parseSimpleCommands(line)).toEqual(commands);
});

it('finds a command substitution in a here-document', () => {
  expect(parseSimpleCommands('cat <<END\n$(rm a)\nEND')).toContain('rm a');
});
