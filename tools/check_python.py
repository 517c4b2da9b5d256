"""Refuse a Python for which constraints.txt has no wheels, before pip compiles any.

It imports nothing of ours, so that an old Python 3 can run it.
"""

import platform
import sys

INTEL_MAC = (sys.platform, platform.machine()) == ("darwin", "x86_64")
OLDEST = 11
NEWEST = 13 if INTEL_MAC else 15  # numba is no longer built for Intel Macs

if not (3, OLDEST) <= sys.version_info[:2] <= (3, NEWEST):
    sys.exit(
        f"This is Python {platform.python_version()}, and on this machine the book "
        f"needs 3.{OLDEST} to 3.{NEWEST}. Run another in its place, or with make, name "
        f"one: make PYTHON=python3.{NEWEST}"
    )
