"""An OpenAI-compatible server on loopback, and a pretend model that knows the answers."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zlib import crc32

import lifegen
from lifegen.harness import prompts


def prompt_of(messages):
    return messages[-1]["content"]


def knowing(stories, wrong_in=None):
    """A model that gives each prompt its correct reply, but for one prompt in `wrong_in`."""
    replies, by_items = {}, {}
    for story in stories:
        replies |= {prompt_of(prompts.ask_messages(story, probe)): probe.reference for probe in story.probes}
        replies |= {prompt_of(prompts.read_messages(read)): f"Answer: {read.answer}" for read in story.reads}
        replies |= {prompt_of(prompts.reconcile_messages(story, case)): json.dumps(case.after) for case in story.cases}
        by_items |= {prompts.items_text(batch.items): json.dumps(batch.operations) for batch in lifegen.batches(story)}

    def model(messages):
        prompt = prompt_of(messages)
        if wrong_in and crc32(prompt.encode()) % wrong_in == 0:
            return '[{"op": "add", "value'
        return replies.get(prompt) or next(reply for items, reply in by_items.items() if items in prompt)

    return model


def completion(text, finish_reason="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}


def error(status, message, **fields):
    return status, {"error": {"message": message, **fields}}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        with suppress(OSError, json.JSONDecodeError):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request["authorization"] = self.headers["Authorization"]
            self.server.requests.append(request)
            status, body, *lacking = self.server.respond(request)
            if isinstance(body, Iterator):
                self._trickle(status, body)
                return
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data) + sum(lacking)))
            self.send_header("Retry-After", self.server.retry_after)
            self.end_headers()
            self.wfile.write(data)

    def _trickle(self, status, pieces):
        self.send_response(status)
        self.end_headers()
        for piece in pieces:
            self.wfile.write(piece)

    def log_message(self, *_):
        pass


@contextmanager
def serving(respond):
    """`respond` takes a request, and gives a status, a body and perhaps a number of bytes to promise and withhold.

    A body that is an iterator is sent piece by piece.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.respond, server.requests, server.url = respond, [], f"http://127.0.0.1:{server.server_port}/v1"
    server.retry_after = "0"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
