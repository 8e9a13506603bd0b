#!/bin/sh
# For `llmorch batch --on-success`: pushes a task's branch, and opens a pull request with GitHub's `gh`.
# llmorch retries this script if it fails, so each step is idempotent.
set -eu

# A task that changed nothing has no branch.
[ -n "$LLMORCH_BRANCH" ] || exit 0

git push --quiet origin "refs/heads/$LLMORCH_BRANCH"

url=$(gh pr list --head "$LLMORCH_BRANCH" --json url --jq '.[].url')
if [ -n "$url" ]; then
  echo "$url"
  exit 0
fi

# The task result is on stdin. Its `text` becomes the body of the pull request.
title=$(git log -1 --format=%s "$LLMORCH_COMMIT")
node -p 'JSON.parse(fs.readFileSync(0, "utf8")).text' |
  gh pr create --head "$LLMORCH_BRANCH" --title "$title" --body-file -
