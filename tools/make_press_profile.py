"""Make a profile in pnp/assets: `python tools/make_press_profile.py swop TR003.ti3`.

For `swop`, the measurements are those of ANSI CGATS/SWOP TR 003-2007, and for `fogra39` those of
Fogra's FOGRA39L. The colord project keeps them as TR003.ti3 and FOGRA39L.ti3. A profile must name
its source. This needs `colprof`, from ArgyllCMS (Debian's `argyll`).
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[1] / "pnp" / "assets"
PROFILES = {  # the most ink, the description, and the source
    "swop": (240, "SWOP coated grade 3", "ANSI CGATS/SWOP TR 003-2007"),
    "fogra39": (300, "FOGRA39 coated", "FOGRA39L, by Fogra, www.fogra.org"),
}


def main(name: str, measurements: str) -> None:
    limit, description, source = PROFILES[name]
    options = (
        *("-qm", f"-l{limit}", "-kx"),  # medium quality, and as much black as can be
        *("-D", f"{description}, {limit}% ink"),
        *("-C", f"Characterization data: {source}"),
        *("-O", ASSETS / f"{name}.icc"),
    )
    with tempfile.TemporaryDirectory() as folder:
        shutil.copyfile(measurements, Path(folder, f"{name}.ti3"))
        subprocess.run(["colprof", *options, name], cwd=folder, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 and sys.argv[1] in PROFILES else sys.exit(__doc__)
