"""For tests that choose which fonts the system has."""
import shutil
from pathlib import Path

LATIN_FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
KOREAN_FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")


def only_fonts(case, *files):
    """Returns the environment in which the program finds these and no others."""
    for file in files:
        shutil.copy(file, case.path_to_write(f"fonts/{file.name}"))
    case.write(f"<fontconfig><dir>{case.folder}/fonts</dir>"
               f"<cachedir>{case.folder}/font-cache</cachedir></fontconfig>", "fonts.conf")
    return {"FONTCONFIG_FILE": str(case.folder / "fonts.conf")}
