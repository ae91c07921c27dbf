"""The `hibon` command."""

import os
import sys


def configure_process() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "curation.settings")
    # The cores are shared out by process. Threads inside BLAS would only fight over them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OMP_NUM_THREADS", "1")


def main() -> None:
    configure_process()
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
