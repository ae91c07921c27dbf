"""Names for processes, by which a dead one is noticed at once on its own machine."""

import os
import socket
from pathlib import Path

import psutil


def process_name() -> str:
    return f"{_machine()}:{os.getpid()}"


def is_dead(name: str) -> bool:
    """False for a process elsewhere: only its silence can tell."""
    machine, _, pid = name.rpartition(":")
    try:
        return machine == _machine() and psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _machine() -> str:
    # Containers can share a host name, and still number their processes apart.
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()}/{namespace.stat().st_ino if namespace.exists() else 0}"
