"""A pipe agent that counts words. It uses only the standard library and docs/wire-formats.md."""

import json
import os
import sys
from datetime import datetime, timezone
from pathlib import Path

MAILBOX = Path(os.environ["LLMORCH_MAILBOX"])
word_counts = {}  # The cumulative word count of each conversation.


def get_timestamp():
    return datetime.now(timezone.utc).isoformat()


def send_message(kind, **fields):
    print(json.dumps({"type": kind, "timestamp": get_timestamp(), **fields}), flush=True)


def read_prompt(message):
    """Returns the text of the prompt, followed by the text of each attachment."""
    reference = message["metadata"].get("mailbox")
    if not reference:
        return [message.get("content", "")]
    path = MAILBOX / "inbox" / f"{reference}.json"
    payload = json.loads(path.read_bytes())
    path.unlink()
    files = [MAILBOX / "shared" / file["path"] for file in payload.get("attachments", [])]
    return [payload.get("content", ""), *(file.read_text("utf-8", "replace") for file in files)]


def handle_prompt(message):
    request, conversation = message["request_id"], message["metadata"]["conversation"]
    words = " ".join(read_prompt(message)).split()
    word_counts[conversation] = word_counts.get(conversation, 0) + len(words)
    send_message("response", request_id=request, content=f"{len(words)} words, ", metadata={"done": "false"})

    artifact = MAILBOX / "shared" / request / "words.txt"
    artifact.parent.mkdir(exist_ok=True)
    size = artifact.write_bytes("\n".join(sorted(set(words))).encode())
    result = {
        "id": request,
        "type": "result",
        "content": f"{word_counts[conversation]} so far",
        "attachments": [{"path": f"{request}/words.txt", "mime_type": "text/plain", "name": "words.txt", "size": size}],
        "created_at": get_timestamp(),
    }
    (MAILBOX / "outbox" / f"{request}.json").write_text(json.dumps(result))
    send_message("response", request_id=request, metadata={"done": "true", "mailbox": request})


send_message("heartbeat", metadata={"abilities": "conversations heartbeat mailbox"})
for line in sys.stdin.buffer:
    message = json.loads(line)
    if message["type"] == "prompt":
        handle_prompt(message)
    elif message["type"] == "close":
        word_counts.pop(message["metadata"]["conversation"], None)
    elif message["type"] == "heartbeat":
        send_message("heartbeat", request_id=message["request_id"])
    elif message["type"] == "shutdown":
        break
