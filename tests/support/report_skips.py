"""Runs a test program for CTest, and exits 77 (skipped) if it passed without running every case.

unittest and cmocka both exit 0 after a skip. Where WINRATE_ALLOWED_SKIPS is set, as in CI, a skip
whose line does not match that regular expression is a failure.
"""
import os
import re
import subprocess
import sys

SKIP = re.compile(r"\.\.\. skipped ['\"]|^skipped ['\"]|^\[  SKIPPED \] \w+$")


def main(command):
    skips = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as test:
        for line in test.stdout:
            sys.stdout.buffer.write(line)
            sys.stdout.flush()
            text = line.decode(errors="replace").rstrip()
            if SKIP.search(text):
                skips.append(text)
    if test.returncode:
        print(f"the test ended with status {test.returncode}")
        return 1
    allowed = os.environ.get("WINRATE_ALLOWED_SKIPS", "")
    refused = sorted({skip for skip in skips if not re.search(allowed, skip)})
    for skip in refused:
        print(f"this test must run here: {skip}")
    return 1 if refused else 77 if skips else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
