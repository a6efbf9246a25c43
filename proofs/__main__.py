import os
import sys

# `python -m` puts the current folder on the path. A folder of notes must not supply modules.
if sys.path[0] == os.getcwd() and not os.path.samefile(os.path.dirname(__file__) + "/..", "."):
    del sys.path[0]

from proofs.cli import run

run()
