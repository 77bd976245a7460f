import sys

from chalkstep.cli import main

sys.exit(main())
