"""Write the seed corpus of a fuzz target: seeds.py TARGET FOLDER.

The seeds are the files of corpus/TARGET/, and what `seeds()` of corpus/TARGET.py yields. Binary
seeds are generated, so that the repository holds only what can be read.
"""

import runpy
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def write(target, folder):
    sys.path.insert(0, str(HERE.parent / "lib"))
    seeds = [path.read_bytes() for path in sorted(HERE.glob(f"corpus/{target}/*"))]
    generator = HERE / "corpus" / f"{target}.py"
    if generator.exists():
        seeds += runpy.run_path(str(generator))["seeds"]()
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    write(sys.argv[1], Path(sys.argv[2]))
