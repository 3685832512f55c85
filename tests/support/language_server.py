"""Plays an editor to `diorama lsp`.

In a text that a test opens, "|" marks the cursor, and is taken out.
"""
import json
import queue
import re
import subprocess
import threading
from urllib.parse import unquote

from support.case import PATIENCE_SECONDS, Case

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, REQUEST_FAILED = -32002, -32803


def lines_of(text):
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text)


def position_of(text, index):
    lines = re.split(r"\r\n|\r|\n", text[:index])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def index_of(text, position):
    lines = lines_of(text)
    units = lines[position["line"]].rstrip("\r\n").encode("utf-16-le")[:2 * position["character"]]
    return len("".join(lines[:position["line"]])) + len(units.decode("utf-16-le"))


def text_in(text, span):
    return text[index_of(text, span["start"]):index_of(text, span["end"])]


def edited(text, edits):
    spans = [(index_of(text, edit["range"]["start"]), index_of(text, edit["range"]["end"]),
              edit["newText"]) for edit in edits]
    for start, end, new_text in sorted(spans, reverse=True):
        text = text[:start] + new_text + text[end:]
    return text


def framed(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def read_messages(stream, inbox):
    for header in stream:
        stream.readline()
        inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))
    inbox.put(None)


class ServerCase(Case):
    capabilities = {}

    def start_server(self, *options, **env):
        with open(self.folder / "trace", "w") as messages:
            self.server = subprocess.Popen([*self.program, "lsp", *options], stdin=subprocess.PIPE,
                                           stdout=subprocess.PIPE, stderr=messages,
                                           env={**self.env, **env})
        self.inbox, self.unread = queue.Queue(), []
        self.texts, self.versions, self.last_id = {}, {}, 0
        reader = threading.Thread(target=read_messages, args=(self.server.stdout, self.inbox))
        reader.start()
        self.addCleanup(self.stop_server, self.server, reader)

    def stop_server(self, server, reader):
        """It has to end by itself when its editor goes, and not by a crash."""
        server.stdin.close()
        try:
            self.assertIn(server.wait(PATIENCE_SECONDS), (0, 1), self.read("trace")[-2000:])
        finally:
            server.kill()
            reader.join()
            server.stdout.close()

    def connect(self, *options, **env):
        self.start_server(*options, **env)
        return self.request("initialize", rootUri=self.uri(""), capabilities=self.capabilities)

    def uri(self, name="s.json"):
        return (self.folder / name).as_uri()

    def name_of(self, uri):
        return unquote(uri).removeprefix(unquote(self.uri("")) + "/")

    def text_of(self, name):
        return self.texts[name] if name in self.texts else self.read(name).lstrip("\ufeff")

    def send_bytes(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send(self, **message):
        self.send_bytes(framed(json.dumps({"jsonrpc": "2.0", **message}).encode()))

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def receive(self, fits):
        """The first message that fits. The others stay to be read."""
        while not any(map(fits, self.unread)):
            message = self.inbox.get(timeout=PATIENCE_SECONDS / 2)
            self.assertIsNotNone(message, "the server has ended: " + self.read("trace")[-2000:])
            self.unread.append(message)
        return self.unread.pop([bool(fits(message)) for message in self.unread].index(True))

    def receive_call(self, method):
        return self.receive(lambda message: message.get("method") == method)

    def reply_to(self, method, **params):
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.receive(lambda reply: "method" not in reply and reply["id"] == self.last_id)

    def request(self, method, **params):
        reply = self.reply_to(method, **params)
        self.assertNotIn("error", reply)
        return reply["result"]

    def type(self, text, name="s.json"):
        """Opens the file with this text, or changes it. Nothing is saved."""
        if not hasattr(self, "server"):
            self.connect()
        if isinstance(text, dict):
            text = json.dumps(text, indent=1)
        cursor = position_of(text, max(text.find("|"), 0))
        self.at_cursor = {"textDocument": {"uri": self.uri(name)}, "position": cursor}
        text = text.replace("|", "")
        self.versions[name] = self.versions.get(name, 0) + 1
        document = {"uri": self.uri(name), "version": self.versions[name]}
        if name in self.texts:
            self.notify("textDocument/didChange", textDocument=document,
                        contentChanges=[{"text": text}])
        else:
            self.notify("textDocument/didOpen", textDocument={**document, "text": text})
        self.texts[name] = text

    def ask(self, request, text, name="s.json", **params):
        self.type(text, name)
        return self.request(f"textDocument/{request}", **self.at_cursor, **params)

    def diagnostics(self, name="s.json", until=lambda found: True):
        """Those of the latest text."""
        def fits(message):
            params = message.get("params", {})
            return (message.get("method") == "textDocument/publishDiagnostics" and
                    self.name_of(params["uri"]) == name and
                    params.get("version") == self.versions.get(name) and
                    until(params["diagnostics"]))
        return self.receive(fits)["params"]["diagnostics"]

    def place(self, location):
        """The file, the line from 1, and the text of a location."""
        name, span = self.name_of(location["uri"]), location["range"]
        return name, span["start"]["line"] + 1, text_in(self.text_of(name), span)

    def after(self, workspace_edit):
        """The new text of each file that it changes."""
        changes = workspace_edit.get("changes") or {
            change["textDocument"]["uri"]: change["edits"]
            for change in workspace_edit["documentChanges"]}
        return {self.name_of(uri): edited(self.text_of(self.name_of(uri)), edits)
                for uri, edits in changes.items()}
