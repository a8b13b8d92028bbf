"""`python -m generator.bundle` installs the web packages. The Makefile's set-up calls it."""

import sys

from generator.bundle.tools import BuildError, install_node_modules

try:
    install_node_modules()
except BuildError as error:
    sys.exit(str(error))
