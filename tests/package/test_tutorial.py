"""The tutorial's commands work in its order, and say what it says that they do."""
import re

from support.case import BAD_INPUT, SUCCESS
from support.drawing import DrawingCase
from support.folders import BUILD, ROOT

PAGE = (ROOT / "docs/tutorial.md").read_text()
FIND_A_DIFFERENCE = ("diorama diff", "diorama test scene.json --report")


class Tutorial(DrawingCase):
    def test_from_lighting_the_scene_to_guarding_it(self):
        self.write(re.findall(r"(?s)```jsonc\n(.*?)```", PAGE)[0], "scene.json")
        blocks = re.findall(r"(?s)```sh\n(.*?)```", PAGE[PAGE.index("## 3."):])
        said = ""
        for line in "".join(blocks).splitlines():
            done = self.run_to_end(["sh", "-c", line],
                                   {**self.env, "PATH": f"{BUILD}:{self.env['PATH']}"})
            status = BAD_INPUT if line.startswith(FIND_A_DIFFERENCE) else SUCCESS
            self.assertEqual(done.returncode, status, line + done.stderr)
            self.assertNotIn("warning", done.stderr)
            said += done.stdout
        self.assertRegex(said, r"lights.key.color: 1 -> .*\nlights.key.intensity: 55 -> ")
        self.assertIn("lights.fill.intensity: 0.2 -> 0.3 (scene.json:", said)
