"""Make pnp/assets/swop.icc: `python tools/make_swop_profile.py TR003.ti3`.

The measurements are those of ANSI CGATS/SWOP TR 003-2007, which the colord project keeps as
TR003.ti3. Profiles made from them may be passed on if the report is named as their source. This
needs `colprof`, from ArgyllCMS (Debian's `argyll`).
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROFILE = Path(__file__).resolve().parents[1] / "pnp" / "assets" / "swop.icc"
OPTIONS = (
    *("-qm", "-l240", "-kx"),  # medium quality, at most 240% ink, as much black as can be
    *("-D", "SWOP coated grade 3, 240% ink"),
    *("-C", "Characterization data: ANSI CGATS/SWOP TR 003-2007"),
)


def main(measurements: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(measurements, Path(folder, "swop.ti3"))
        subprocess.run(["colprof", *OPTIONS, "-O", PROFILE, "swop"], cwd=folder, check=True)


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
