"""The time between the window's frames during a drag, beside that of a sharp one."""
import itertools
import os
import re
import statistics
import subprocess
import time
from pathlib import Path

from running import Bench, Frames, display, heading, row

TUTORIAL = Path(__file__).resolve().parents[2] / "docs" / "tutorial.md"
SECONDS_TO_OPEN = 5


def drag(steps: int) -> None:
    moves = ["mousemove_relative", "1", "0", "sleep", "0.02"] * steps
    subprocess.run(["xdotool", "mousemove", "960", "700", "mousedown", "1", *moves], check=True)


def measure(bench: Bench) -> None:
    scene = re.findall(r"```jsonc\n(.*?)```", TUTORIAL.read_text(), re.DOTALL)[0]
    sharp = Frames.for_adapter(bench, software_count=5).time(scene)["frame_ms"]["median"]
    command = [str(bench.program), "view", str(bench.write(scene))]
    with display(bench):
        traced = {**os.environ, "DIORAMA_TEST_TRACE": "1"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=traced) as viewer:
            try:
                time.sleep(SECONDS_TO_OPEN)
                begun = time.monotonic()
                drag(steps=200)
            finally:
                viewer.kill()
            trace = viewer.communicate()[0].splitlines()
    moments = [float(line.split()[-1]) for line in trace if line.startswith("frame")]
    gaps = [late - early for early, late in itertools.pairwise(moments) if early > begun]
    dragged = statistics.median(gaps) * 1000
    heading("Scene", "A sharp picture", "A frame of a drag", "Times as fast")
    row("The tutorial's", f"{sharp:.0f} ms", f"{dragged:.0f} ms", f"{sharp / dragged:.1f}")
