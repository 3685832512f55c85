"""The build refuses a struct in shaders/shared that C and HLSL would lay out differently."""
import shutil

from support.case import BAD_INPUT, Case
from support.folders import BUILD, ROOT


class SharedLayout(Case):
    def build_with_members(self, members):
        """Returns the messages of a build that has to fail."""
        shaders = self.folder / "shaders"
        shutil.copytree(ROOT / "shaders", shaders, dirs_exist_ok=True)
        header = shaders / "shared/material.h"
        text = header.read_text()
        end = text.index("};", text.index("struct MaterialConstants {"))
        header.write_text(text[:end] + members + text[end:])
        self.program = [BUILD / "diorama-compile-shaders"]
        return self.call("shaders", ".", status=BAD_INPUT).stderr

    def test_a_member_that_hlsl_would_move_is_named(self):
        # Wherever the struct ends, one of those named "moved" needs a gap before it.
        rows = {"a vector across two rows": "float3 moved_a; float3 moved_b; float3 moved_c;",
                "an array inside a row": "float4 moved_a[1]; float spacer; float4 moved_b[1];",
                "an array of less than rows": "float moved[3];"}
        for name, members in rows.items():
            with self.subTest(name):
                self.assertRegex(self.build_with_members(members),
                                 'in the constants "material", HLSL leaves a gap before "moved')
