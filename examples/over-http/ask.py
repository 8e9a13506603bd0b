"""Submits a task to `llmorch serve`, and streams the response to stdout. Uses only the standard library.

LLMORCH_SERVER=http://127.0.0.1:8080 LLMORCH_TOKEN=... python3 ask.py 'Explain this repository'
"""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def send_request(path, body=None):
    headers = {"Authorization": f"Bearer {os.environ['LLMORCH_TOKEN']}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    try:
        return urlopen(Request(os.environ["LLMORCH_SERVER"] + path, data, headers))
    except HTTPError as error:
        sys.exit(json.load(error)["error"]["message"])


def read_events(task_id):
    with send_request(f"/v1/tasks/{task_id}/events") as stream:
        for line in stream:
            if line.startswith(b"data: "):
                yield json.loads(line[len(b"data: ") :])


# The task keeps running if this client exits, and its events can be read again.
task = json.load(send_request("/v1/tasks", {"prompt": sys.argv[1]}))
for event in read_events(task["id"]):
    if event["type"] == "text":
        print(event["text"], end="", flush=True)
    elif event["type"] == "discard":
        print("\n(The text above was discarded. The agent is retrying.)")
    elif event["type"] == "result":
        print()
        sys.exit(0 if event["result"]["ok"] else event["result"]["error"]["message"])
sys.exit(f"The connection closed before task {task['id']} returned a result.")
