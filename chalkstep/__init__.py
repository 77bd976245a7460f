"""The `chalkstep` command. Installed, it carries the app in `bundle`; in a checkout, the app lies beside it."""

import sys
from pathlib import Path

_BUNDLE = Path(__file__).parent / "bundle"
ROOT = _BUNDLE if _BUNDLE.is_dir() else Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

import shell  # noqa: E402, F401  (its settings must come before numpy)
