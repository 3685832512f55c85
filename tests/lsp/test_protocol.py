"""The server's side of JSON-RPC: it answers what is malformed with an error, and goes on."""
import json
import random

from support.case import BAD_INPUT, PATIENCE_SECONDS, SUCCESS
from support.folders import ROOT
from support.language_server import (INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND,
                                     NOT_INITIALIZED, PARSE_ERROR, ServerCase, framed)

FOV = '{"camera": {"f|ov": 30}}'


class Life(ServerCase):
    def test_it_says_that_positions_are_in_utf_16(self):
        self.assertEqual(self.connect()["capabilities"]["positionEncoding"], "utf-16")

    def test_a_request_before_initialize_is_refused(self):
        self.start_server()
        self.assertEqual(self.reply_to("textDocument/hover")["error"]["code"], NOT_INITIALIZED)

    def test_a_second_initialize_is_refused(self):
        self.connect()
        self.assertEqual(self.reply_to("initialize")["error"]["code"], INVALID_REQUEST)

    def test_exit_after_shutdown_is_a_success(self):
        self.connect()
        self.request("shutdown")
        self.assertEqual(self.reply_to("textDocument/hover")["error"]["code"], INVALID_REQUEST)
        self.notify("exit")
        self.assertEqual(self.server.wait(PATIENCE_SECONDS), SUCCESS)

    def test_exit_without_shutdown_is_a_failure(self):
        self.connect()
        self.notify("exit")
        self.assertEqual(self.server.wait(PATIENCE_SECONDS), BAD_INPUT)

    def test_an_id_may_be_a_string(self):
        self.connect()
        self.send(id='a"장', method="shutdown")
        self.assertEqual(self.receive(lambda reply: "id" in reply)["id"], 'a"장')


class Malformed(ServerCase):
    def assert_error_then_answer(self, data, code):
        self.send_bytes(data)
        self.assertIn("fov", self.ask("hover", FOV)["contents"]["value"])
        self.assertEqual(self.receive(lambda reply: "error" in reply)["error"]["code"], code)

    def test_a_body_that_is_no_request(self):
        self.connect()
        rows = ((b'{"id": 1, "method": ', PARSE_ERROR), (b"", PARSE_ERROR),
                (b"\xff\xfe\x00", PARSE_ERROR), (b"[" * 100_000, PARSE_ERROR),
                (b"[]", INVALID_REQUEST), (b"7", INVALID_REQUEST),
                (b'{"id": 900, "method": 7}', INVALID_REQUEST),
                (b'{"id": 900, "method": "paint"}', METHOD_NOT_FOUND))
        for body, code in rows:
            with self.subTest(body[:30]):
                self.assert_error_then_answer(framed(body), code)

    def test_a_message_of_too_many_values_is_refused_by_its_limit(self):
        self.connect()
        self.send_bytes(framed(b'{"method": "x", "params": [' + b"0," * 1_000_000 + b"0]}"))
        self.assertIn("limit of 1,000,000 values",
                      self.receive(lambda reply: "error" in reply)["error"]["message"])

    def test_a_file_past_the_limit_is_refused_and_the_open_ones_still_change(self):
        for index in range(1001):
            self.type("{}", f"{index}.json")
        self.assertIn("1000.json is not read, since the limit is 1000",
                      self.receive(lambda reply: "error" in reply)["error"]["message"])
        self.assertIn("fov", self.ask("hover", FOV, "0.json")["contents"]["value"])

    def test_a_header_that_is_wrong(self):
        self.connect()
        for data in (b"Content-Type: text\r\n\r\n{}", b"Content-Length: many\r\n\r\n{}",
                     b"Content-Length: -5\r\n\r\n", b"Content-Length: 99999999999999\r\n\r\n{}",
                     b"Content-Length: 3\r\n\r\n" + b'{"a": "' + b"x" * 5000 + b'"}'):
            with self.subTest(data[:30]):
                self.assert_error_then_answer(data, PARSE_ERROR)

    def test_a_header_may_be_in_any_case_among_others(self):
        self.connect()
        body = b'{"id": "x", "method": "shutdown"}'
        self.send_bytes(b"content-length:%d\r\nContent-Type: a\r\n\r\n%s" % (len(body), body))
        self.assertEqual(self.receive(lambda reply: "id" in reply)["result"], None)

    def test_params_that_are_wrong(self):
        self.type(FOV)
        document = {"uri": self.uri()}
        rows = (("textDocument/hover", None), ("textDocument/hover", {"textDocument": 3}),
                ("textDocument/hover", {"textDocument": document}),
                ("textDocument/hover", {**self.at_cursor, "position": {"line": -1}}),
                ("textDocument/rename", self.at_cursor),
                ("textDocument/colorPresentation", self.at_cursor),
                ("textDocument/didChange", {"textDocument": document, "contentChanges": [7]}),
                ("workspace/executeCommand", {"command": "paint"}))
        for method, params in rows:
            with self.subTest(method, params=params):
                body = json.dumps({"id": 900, "method": method, "params": params}).encode()
                self.assert_error_then_answer(framed(body), INVALID_PARAMS)

    def test_an_unknown_notification_is_passed_over(self):
        self.connect()
        self.notify("$/cancelRequest", id=1)
        self.request("shutdown")
        self.assertEqual(self.unread, [])

    def test_a_position_past_the_text_is_its_end(self):
        self.type('{"camera": {"f')
        labels = [item["label"] for item in self.request(
            "textDocument/completion", textDocument={"uri": self.uri()},
            position={"line": 1e12, "character": 99})]
        self.assertIn("fov", labels)

    def test_a_file_that_is_not_open_has_no_answer(self):
        self.type(FOV)
        for uri in (self.uri("other.json"), "untitled:Untitled-1"):
            self.assertIsNone(self.request("textDocument/hover", textDocument={"uri": uri},
                                           position=self.at_cursor["position"]))


class HalfTyped(ServerCase):
    def test_every_request_is_answered_anywhere_in_a_damaged_sample(self):
        self.write((ROOT / "scenes/_studio.json").read_text(), "_studio.json")
        rng = random.Random(1)
        samples = [(ROOT / f"scenes/{name}.json").read_text() for name in ("animation", "product")]
        for _ in range(150):
            text = rng.choice(samples)
            start = rng.randrange(len(text))
            end = rng.choice([start, start + 1, start + rng.randrange(40), len(text)])
            typed = rng.choice(["", '"', "{", "[", ",", ":", "\\", "/*", '"$', "😀", "]", "}"])
            self.type(text[:start] + typed + "|" + text[end:])
            for request in ("completion", "hover", "definition", "references", "documentSymbol",
                            "documentColor"):
                self.request(f"textDocument/{request}", **self.at_cursor)
