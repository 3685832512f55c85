"""Measures Diorama beside F3D, Cycles and two plain Direct3D 12 baselines."""
import argparse
import tempfile
from pathlib import Path

import answers
import cycles
import endurance
import everyday
import files
import frames
import light
import loading
import motion
import saves
import steering
import thumbnails
import tree
from running import Bench

PARTS = {
    "everyday": everyday.measure,
    "frames": frames.measure,
    "motion": motion.measure,
    "light": light.measure,
    "cycles": cycles.measure,
    "files": files.measure,
    "thumbnails": thumbnails.measure,
    "saves": saves.measure,
    "steering": steering.measure,
    "tree": tree.measure,
    "loading": loading.measure,
    "answers": answers.measure,
    "endurance": endurance.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default"
    )
    parser.add_argument(
        "--model", type=Path, action="append", default=[], help="a large model to time as well"
    )
    parser.add_argument(
        "--scatter",
        type=Path,
        action="append",
        default=[],
        help="a model to fill the fields with, in place of a generated one",
    )
    parser.add_argument(
        "--crowd",
        type=Path,
        action="append",
        default=[],
        help="a model whose last clip a crowd plays, in place of the sample's",
    )
    parser.add_argument(
        "--lit", type=Path, action="append", default=[], help="a scene to trace as well"
    )
    parser.add_argument(
        "--cornell", type=Path, help="CornellBox-Original.obj, in place of a generated box"
    )
    parser.add_argument(
        "--thumbnails", type=Path, help="a folder of models, in place of generated ones"
    )
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    for name in set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {name}")
    for name in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"\n## {name}\n")
            PARTS[name](
                Bench(
                    options.build.resolve(),
                    Path(scratch),
                    [model.resolve() for model in options.model],
                    [model.resolve() for model in options.scatter],
                    [model.resolve() for model in options.crowd],
                    [scene.resolve() for scene in options.lit],
                    options.cornell and options.cornell.resolve(),
                    options.thumbnails and options.thumbnails.resolve(),
                )
            )


main()
