import resource
import signal
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from curation.accounts.first_run import setup_path
from curation.common.commands import HibonCommand
from curation.errors import InputError
from curation.formats.limits import limits
from curation.jobs.processes import cores
from curation.jobs.supervisor import supervise


class Command(HibonCommand):
    help = "Migrate the database, then run the site and its workers."
    requires_system_checks = "__all__"  # type: ignore[assignment]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="load the sample corpus and the starter pack")
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=max(cores(), 2), help="0 if they run elsewhere")

    def handle(self, *, demo: bool, host: str, port: int, workers: int, **options: Any) -> None:
        settings.ALLOWED_HOSTS.append(host)
        # Each file of an upload stays open until the request ends.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        wanted = settings.DATA_UPLOAD_MAX_NUMBER_FILES + 240
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most))
        try:
            server = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=8,
                ident="Hibon",
                asyncore_use_poll=True,
                # Room for the form around the largest upload.
                max_request_body_size=limits().upload_bytes + 2**24,
            )
        except (OSError, ValueError, OverflowError) as error:
            raise InputError(
                f"Cannot listen on {host}:{port}: {error}. Try another --host or --port."
            ) from error
        supervise(workers)
        if demo:
            call_command("load_demo")

        address = f"http://{host}:{getattr(server, 'effective_port', port)}"
        self.stdout.write(f"Hibon is running at {address}/ with its data in {settings.DATA_DIR}")
        if path := setup_path():
            self.stdout.write(f"Create the first admin with this one-time link:\n\n    {address}{path}\n")
        self.stdout.flush()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()
