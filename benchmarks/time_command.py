"""Runs a command of the Companion in one folder on the data in another, and prints its cost.

Python's start-up and the making of the database are left out, as they are the same at any size.
"""

import json
import os
import sys
import time
from importlib import import_module
from pathlib import Path

from click.testing import CliRunner
from memory import peak_megabytes

source, folder, *arguments = sys.argv[1:]
sys.path[0] = source
main = import_module("companion.cli").main
import_module("companion.store.installation").open_installation(Path(folder)).database.close()
CliRunner().invoke(main, [arguments[0], "--help"])
began = time.perf_counter()
result = CliRunner().invoke(main, [*arguments, "--data", folder], catch_exceptions=False)
assert result.exit_code == 0, result.output
print(json.dumps([time.perf_counter() - began, peak_megabytes(os.getpid())]))
