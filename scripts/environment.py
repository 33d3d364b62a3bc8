"""Make the checkout's `.venv` on first use, or when the dependencies change, and run a module in it.

    python scripts/environment.py EXTRAS MODULE [ARGUMENT ...]

Everything it prints goes to stderr, because the module may be an MCP server on stdout.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")) + bytes(ROOT)
    stamp = VENV / f"installed-{extras}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists():
        return
    print(f"Setting up {VENV}. This happens once and takes about a minute.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = "." if extras == "none" else f".[{extras}]"
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt", "--editable", project]
    if subprocess.run(pip, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode:
        sys.exit("The dependencies could not be installed. Mend the cause above and run this again.")
    stamp.touch()


def main() -> None:
    if sys.hexversion < 0x030B0000:
        sys.exit("Citewell needs Python 3.11 or later. Set PYTHON to one, as in PYTHON=python3.12.")
    extras, *module = sys.argv[1:]
    install(extras)
    command = [str(PYTHON), "-P", "-m", *module]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
