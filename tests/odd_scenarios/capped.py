"""Runs command lines, given as JSON, in one process with a cap on its memory. Prints each status and message."""

import io
import json
import resource
import sys
from contextlib import redirect_stderr, redirect_stdout

CAP = 2**30

resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))

from wargame_stats.cli import main  # noqa: E402

for words in json.load(sys.stdin):
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as messages:
        try:
            main(words)
        except SystemExit as stop:
            status = stop.code
        except Exception as error:
            status = repr(error)
    print(json.dumps([status, messages.getvalue()]), flush=True)
