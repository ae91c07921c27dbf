"""A worker started by `serve`. It exits when its stdin closes, so a killed `serve` leaves no orphan."""

import os
import threading
import warnings


def _exit_with_stdin() -> None:
    os.read(0, 1)
    os._exit(0)


def main() -> None:
    threading.Thread(target=_exit_with_stdin, daemon=True).start()
    # Editors come before analysis.
    os.nice(10)
    # Whoever started `serve` chose the user, and Celery's advice about its own flags does not apply.
    warnings.filterwarnings("ignore", "You're running the worker with superuser")
    from curation.celery import app

    options = "--pool=solo --without-gossip --without-mingle --without-heartbeat --loglevel=WARNING"
    app.start(["--quiet", "worker", *options.split()])


if __name__ == "__main__":
    main()
