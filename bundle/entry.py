"""What the download's programs run, as the game or as one of its workers."""

import sys
import traceback
from multiprocessing import freeze_support

try:
    freeze_support()  # A worker ends here, and so imports no more than its work needs.
except Exception:
    # PyInstaller would show a box for a worker that was still starting when the game closed.
    if sys.stderr:
        traceback.print_exc()
    sys.exit(1)

from betafite.cli.main import main

sys.exit(main())
