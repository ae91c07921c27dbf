"""Limits on requests a minute. Each web process keeps its own counts."""

import math
import threading
import time
from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

_WINDOW_SECONDS = 60
counts = LocMemCache("throttling", {"TIMEOUT": 2 * _WINDOW_SECONDS, "OPTIONS": {"MAX_ENTRIES": 20_000}})
_counting = threading.Lock()


def seconds_to_wait(caller: str, limit: int) -> int:
    """Count a request. A caller's minute starts with its first one, and a limit of 0 is none."""
    now = time.monotonic()
    with _counting:
        start, count = counts.get(caller, (now, 0))
        if now - start >= _WINDOW_SECONDS:
            start, count = now, 0
        counts.set(caller, (start, count + 1))
    return math.ceil(start + _WINDOW_SECONDS - now) if 0 < limit <= count else 0


def stranger_wait(request: Request) -> int:
    """Only refused requests count here, so they cannot lock out a valid token at the same address."""
    return seconds_to_wait(f"address:{request.META.get('REMOTE_ADDR')}", settings.API_ANONYMOUS_RATE)


class CallerThrottle(BaseThrottle):
    """Each token, export link and signed-in user has an allowance of its own."""

    def allow_request(self, request: Request, view: Any) -> bool:
        caller: Any = request.auth or request.user
        self.seconds = seconds_to_wait(f"{type(caller).__name__}:{caller.pk}", settings.API_RATE)
        return not self.seconds

    def wait(self) -> int:
        return self.seconds
