"""Chooses what lies under vkd3d: Vulkan's validation layer, or another driver.

Vulkan carries on in silence when a layer or a driver is missing, so a test that asks for one also
checks that it was used.
"""
import re

from support.folders import BUILD, ROOT

# The layer of Debian 14 does not see that vkd3d writes an output with OpCopyMemory.
FALSE_ALARM = "Undefined-Value-OutputNotWritten"


class ValidationLayer:
    """Khronos's validation layer, with its log in `folder`."""

    def __init__(self, folder):
        self.log = folder / "validation.log"
        settings = folder / "vk_layer_settings.txt"
        settings.write_text("khronos_validation.report_flags = error,warn,info\n"
                            "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n"
                            f"khronos_validation.log_filename = {self.log}\n")
        self.env = {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
                    "VK_LAYER_SETTINGS_PATH": str(settings)}

    def take_complaints(self):
        """The errors and warnings of the last run. Fails if the layer took no part in it."""
        text = self.log.read_text() if self.log.exists() else ""
        if not re.search("Validation Layer Active|Current Validation Enabled", text):
            raise AssertionError("the validation layer did not load; "
                                 "install vulkan-validationlayers")
        self.log.unlink()
        complaints = re.findall(r"Validation (?:Error|Warning).*", text)
        return [complaint for complaint in complaints if FALSE_ALARM not in complaint]


def newer_driver_env():
    """Selects the lavapipe that tools/test unpacks where the system's own is too old."""
    for folder in (BUILD, ROOT / "build"):
        manifest = folder / "mesa/icd.json"
        if manifest.exists():
            return {"VK_ICD_FILENAMES": str(manifest)}
    return {}


def runs_with_descriptor_indexing(case):
    case.write({}, "empty.json")
    trace = case.call("render", "empty.json", "-o", "empty.png", "--size", "8x8",
                      VKD3D_DEBUG="trace").stderr
    return "with descriptor indexing" in trace


def use_descriptor_indexing(case):
    """Gives a test's later runs a driver with descriptor indexing, or fails the test."""
    case.env.update(newer_driver_env(), DIORAMA_TEST_AS_GPU="1")
    case.assertTrue(runs_with_descriptor_indexing(case),
                    "this needs a driver with descriptor indexing: "
                    "tools/test render/descriptor_indexing fetches one")
