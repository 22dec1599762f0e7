"""What the parts share: measuring a process, and printing a table."""
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Usage(NamedTuple):
    cpu_seconds: float
    seconds: float
    megabytes: float
    main_thread_seconds: float


def measure(command: list[str], text: str = "") -> Usage:
    """What a whole process takes. It runs in a new folder, and so fills a new database."""
    with tempfile.TemporaryDirectory() as folder:
        started = time.monotonic()
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE,
                              stdout=subprocess.DEVNULL) as process:
            assert process.stdin
            process.stdin.write(text.encode())
            process.stdin.close()
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            main_thread = int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0])
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.monotonic() - started
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Usage(usage.ru_utime + usage.ru_stime, seconds, usage.ru_maxrss / 1024,
                 main_thread / 1e9)


def absolute(text: str) -> Path:
    return Path(text).resolve()


def duration(seconds: float) -> str:
    factor, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * factor:.{2 if seconds * factor < 100 else 0}f} {unit}"


def row(*cells: str, met: bool) -> bool:
    print("|", " | ".join([*cells, "met" if met else "MISSED"]), "|", flush=True)
    return met


def heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n\n| {' | '.join(columns)} | Target | |\n{'|---' * (len(columns) + 2)}|",
          flush=True)
