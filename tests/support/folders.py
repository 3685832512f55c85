"""Where the source and the build are."""
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DIORAMA_BUILD", ROOT / "build"))
