"""Neovim, headless, with the set-up lines of docs/editors.md, drives the server and its preview."""
import json
import os
import re
import subprocess

from support.colors import BLUE, MAGENTA
from support.folders import BUILD, ROOT
from support.panels import ON_THE_WALL, PIXELS_PER_UNIT, RIG, PanelsCase
from support.window import LEFT_BUTTON

# Runs each line of Lua that comes through the pipe, and appends its result to a file.
REMOTE_CONTROL = """
local pipe = vim.loop.new_pipe(false)
pipe:open(tonumber(vim.env.CONTROL_FD))
pipe:read_start(vim.schedule_wrap(function(_, line)
  local _, result = pcall(loadstring(line or "vim.cmd('qall!')"))
  vim.fn.writefile({ vim.fn.json_encode({ result }) }, "results", "a")
end))
"""
SUN_LINE, WALL_LINE = 8, 10


class Neovim(PanelsCase):
    preferences = {**PanelsCase.preferences, "shows_panels": True}

    def setUp(self):
        super().setUp()
        self.write(RIG + "\n")
        self.write_preferences()
        self.write("", "results")
        self.write("", "trace")
        set_up_lines, = re.findall(r"(?s)```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text())
        self.write(set_up_lines + REMOTE_CONTROL, "init.lua")
        self.write('#!/bin/sh\nexec "%s" "$@" --size %dx%d 2>>trace\n'
                   % (BUILD / "diorama", *self.window_size), "bin/diorama")
        (self.folder / "bin/diorama").chmod(0o755)

        theirs, self.control = os.pipe()
        env = {**self.env, "PATH": f"{self.folder / 'bin'}:{self.env['PATH']}",
               "CONTROL_FD": str(theirs), "DIORAMA_TEST_TRACE": "1",
               "XDG_STATE_HOME": str(self.folder), "XDG_DATA_HOME": str(self.folder)}
        self.start(["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "s.json"], env,
                   pass_fds=[theirs], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(theirs)
        self.addCleanup(os.close, self.control)
        self.wait_until(lambda: self.lua(
            "local client = vim.lsp.get_client_by_id(1) return client and client.initialized"),
            "the server")

    def lua(self, code):
        done = self.read("results").count("\n")
        os.write(self.control, code.encode())
        self.wait_until(lambda: self.read("results").count("\n") > done, code)
        return (json.loads(self.read("results").split("\n")[done]) or [None])[0]

    def keys(self, typed):
        self.lua(f"vim.api.nvim_input({json.dumps(typed, ensure_ascii=False)})")

    def line(self, number):
        return self.lua(f"return vim.fn.getline({number})")

    def wait_for_line(self, number, words):
        self.wait_until(lambda: words in self.line(number), f"{words} on line {number}")

    def test_it_marks_completes_and_renames_after_wide_characters(self):
        self.keys(f"{WALL_LINE}G^i/* 😀 */ <Esc>$F\"ci\"wh<Esc>")
        self.wait_until(lambda: self.lua("return #vim.diagnostic.get(0)") == 1, "an error")
        marked = self.lua("local d = vim.diagnostic.get(0)[1] "
                          "return vim.fn.getline(d.lnum + 1):sub(d.col + 1, d.end_col)")
        self.assertEqual(marked, '"wh"')

        self.keys("a<Del><C-x><C-o>")
        self.wait_for_line(WALL_LINE, '"material": "white" }')
        self.keys("<Esc>hh")
        self.wait_until(lambda: self.lua("return #vim.diagnostic.get(0)") == 0, "no error")

        self.lua("vim.lsp.buf.rename('chalk')")
        self.wait_for_line(WALL_LINE, '"material": "chalk" }')
        self.wait_for_line(4, '"materials": { "chalk": {')

    def test_its_preview_follows_the_keys_and_the_cursor_and_edits_the_buffer(self):
        self.keys(":DioramaPreview<CR>")
        self.assert_shows(MAGENTA, ON_THE_WALL)
        self.keys(f"{SUN_LINE}Gf1r0")
        self.assert_shows(BLUE, ON_THE_WALL)
        self.wait_for("selected lights.sun")

        self.focus()
        self.step("mousemove", *ON_THE_WALL, "click", LEFT_BUTTON)
        self.wait_until(lambda: self.lua("return vim.fn.line('.')") == WALL_LINE, "the cursor")

        self.drag("grip move X", PIXELS_PER_UNIT)
        self.wait_for_line(WALL_LINE, '"position": [1, 0, 0]')
        self.assertEqual(self.read(), RIG + "\n")
