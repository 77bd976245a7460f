"""`python3 run.py` starts Chalkstep, and `python3 run.py test` tests it. Each first makes the environment it needs.

Other arguments are passed on: `python3 run.py --port 9000`, `python3 run.py test -k wumpus`.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    """Does nothing if the environment already has these requirements."""
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    installed = ENVIRONMENT / f"installed-{requirements}"
    if not installed.exists() or installed.read_bytes() != wanted:
        print(f"Installing {requirements} into {ENVIRONMENT}", file=sys.stderr)
        if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-r", ROOT / requirements], stdout=sys.stderr):
            sys.exit("The installation failed. See pip's message above.")
        installed.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    install("requirements-dev.txt" if testing else "requirements.txt")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "chalkstep", *arguments]
    os.environ["PYTHONPATH"] = str(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that stopping this process stops the server
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Chalkstep needs Python 3.11 or later.")
    sys.exit(main(sys.argv[1:]))
