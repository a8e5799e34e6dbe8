#!/usr/bin/python3
"""Open the teacher's page, with no Jupyter. On Windows, double-click this file."""

try:
    import start
except ModuleNotFoundError:  # inside a zip, Windows takes out only the file that is clicked
    import sys

    UNPACK = """\
اول همهٔ فایل zip را باز کنید (Extract All) و بعد teacher را از پوشهٔ تازه اجرا کنید.
Unpack the whole zip first (Extract All), and run teacher from the new folder.
"""
    sys.stderr.buffer.write(UNPACK.encode())
    sys.stderr.flush()
    if sys.stdin.isatty():  # or the window would close unread
        sys.stdin.readline()
    sys.exit(1)

start.run(["class"])
