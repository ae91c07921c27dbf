"""Runs a native parser in a process of its own.

A few kilobytes of spreadsheet or PDF can ask for any amount of memory, and a native library that does not
get it aborts the process. Here that costs one file instead of the job.
"""

import importlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from curation.formats.limits import limits, past_limit
from curation.formats.problems import FileError
from curation.translation import gettext as _

Parser = Callable[[IO[bytes]], Iterator[Any]]
_CPU_SECONDS = 600


def isolated(parser: Parser, name: str, stream: IO[bytes]) -> Iterator[Any]:
    """Yields what `parser(stream)` yields, which must be JSON values."""
    root = str(Path(__file__).parents[2])
    program = f"import sys; sys.path.append({root!r}); from {__name__} import serve; serve(*sys.argv[1:])"
    command = [sys.executable, "-P", "-c", program, parser.__module__, parser.__name__]
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        with subprocess.Popen(
            command, stdin=copy, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as child:
            assert child.stdout is not None
            try:
                yield from (json.loads(line) for line in child.stdout if line.endswith(b"\n"))
                child.wait()
            finally:
                child.kill()
    if child.returncode:
        reason = _("The file is corrupt, or reading it takes too many bytes of memory.")
        raise FileError(name, reason + " " + past_limit("parser_memory_bytes"))


def serve(module: str, function: str) -> None:
    parser = getattr(importlib.import_module(module), function)
    if sys.platform != "win32":
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, limits().parser_memory_bytes),
            (resource.RLIMIT_CPU, _CPU_SECONDS),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError):  # The limit in force is already lower.
                resource.setrlimit(kind, (most, most))
    with open(sys.stdout.fileno(), "wb") as output:  # noqa: PTH123
        for value in parser(sys.stdin.buffer):
            output.write(json.dumps(value, ensure_ascii=False).encode(errors="replace") + b"\n")
