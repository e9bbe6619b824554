# SPDX-License-Identifier: MIT
"""Usage: pages.py PREFIX    Runs the tutorial and the recipes, and keeps their pictures."""
import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# These take the place of commands, so that no example can reach this machine's display or system.
STAND_INS = {
    "scanout": """verb=$1
        shift
        case "$verb $*" in
        ctl* | *" -o "* | *--check*) exec {prefix}/bin/scanout "$verb" "$@" ;;
        terminal*) exec {prefix}/bin/scanout terminal --device memory --duration 0.5 "$@" ;;
        splash* | *--listen*) seconds=60 ;;
        esac
        exec {prefix}/bin/scanout "$verb" --size 320x240 "$@" --device memory \\
            --duration "${{seconds:-0.5}}" """,
    "sudo": '[ "$1" != -E ] || shift; exec "$@"',
    "python3": f'exec {sys.executable} "$@"',
    "journalctl": "echo Started",
    **dict.fromkeys(["apt", "make", "systemctl", "useradd", "update-initramfs"], ":"),
}
CAMERA = "-f v4l2 -input_format mjpeg -i /dev/video0 -c:v copy"
PATTERN = "-f lavfi -i testsrc=duration=0.1 -c:v mjpeg"


def blocks_of(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)


def furnish(folder):
    """Makes the files that a page takes its reader to have."""
    for name in "photo.jpg", "lobby.jpg", "logo.png", "closed.png", "signage/a.png", "photos/a.png":
        (folder / name).parent.mkdir(exist_ok=True)
        Image.radial_gradient("L").resize((40, 30)).save(folder / name)
    (folder / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    (folder / "examples").symlink_to(ROOT / "examples")


def run_page(page, prefix, folder):
    """Runs its shell blocks as one script. The result is the exit status and standard error."""
    for name in "bin", "etc/scanout", "etc/systemd/system", "etc/cron.d", "srv":
        (folder / name).mkdir(parents=True)
    for name, text in STAND_INS.items():
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{text.format(prefix=prefix)}\n")
        (folder / "bin" / name).chmod(0o755)
    script = "".join(blocks_of(page, "sh")).replace(CAMERA, PATTERN)
    assert not re.search("[<>] */dev/(?!null)", script), "it would open a device of this machine"
    environment = {**os.environ, "HOME": str(folder), "SCANOUT_SOCKET": "control",
                   "PATH": f"{folder}/bin:{os.environ['PATH']}",
                   "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
    with open(folder / "errors", "w+") as errors, subprocess.Popen(
            ["sh", "-ec", re.sub(r"(?<= )/(etc|srv)/", rf"{folder}/\1/", script)], cwd=folder,
            env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors,
            start_new_session=True) as shell:
        try:
            shell.wait(60)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
    return shell.returncode, (folder / "errors").read_text()


def pictures_of(page):
    is_shown_by_itself = page.stem == "tutorial" or page.parent.name == "recipes"
    return re.findall(r"images/([\w.-]+)\)", page.read_text()) if is_shown_by_itself else []


def main(prefix):
    for page in filter(pictures_of, PAGES):
        with tempfile.TemporaryDirectory() as name:
            Path(name, "examples").symlink_to(ROOT / "examples")
            assert run_page(page, prefix, Path(name)) == (0, ""), page
            for picture in pictures_of(page):
                shutil.copy(Path(name, picture), ROOT / "docs/images")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
