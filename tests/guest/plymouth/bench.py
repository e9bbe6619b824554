# SPDX-License-Identifier: MIT
"""The splash beside Plymouth, each from its own packaged initramfs, by turns."""
import re
import statistics
import time

from boot import IMAGE, Boot
from guest import eventually
from make_images import add_files

ROUNDS = 5
DAEMONS = {"scanout": "scanout", "plymouth": "plymouthd"}
# The first marks the start of /init. The second waits where the root would be mounted.
PROBES = {
    "mark": "#!/bin/sh\necho @@init\nexec /init \"$@\"\n",
    "scripts/measure": """mountroot() {
        sleep 10
        cd /proc/$(pidof $DAEMON | tr ' ' '\\n' | sort -n | head -n 1)
        echo "@@costs $(grep VmHWM status | tr -dc 0-9) $(cut -d' ' -f14,15 stat) " >/dev/ttyS0
        sleep 600
    }
    """,
}


def shows_logo(screen):
    return screen.shape == (800, 1280, 3) and tuple(screen[400, 640]) == (255, 128, 0)


def measure(name):
    """Seconds to the picture, peak MiB, and seconds of CPU."""
    with Boot(f"quiet splash plymouth.ignore-serial-consoles rdinit=/mark boot=measure "
              f"DAEMON={DAEMONS[name]}", initramfs=f"{name}.marked", filmed=False) as boot:
        while "@@init" not in boot.serial():
            time.sleep(0.005)
        start = time.monotonic()
        while not shows_logo(boot.screenshot()):
            assert time.monotonic() < start + 90, f"{name} shows nothing"
            time.sleep(0.05)
        seconds = time.monotonic() - start
        pattern = r"@@costs (\d+) (\d+) (\d+) "
        eventually(lambda: re.search(pattern, boot.serial()), "no figures", 90)
        kibibytes, user, system = map(int, re.search(pattern, boot.serial()).groups())
    return seconds, kibibytes / 1024, (user + system) / 100


def main():
    for name in DAEMONS:
        add_files(IMAGE / name, IMAGE / f"{name}.marked", PROBES)
    runs = [[measure(name) for name in DAEMONS] for _ in range(ROUNDS)]
    rows = {title: [statistics.median(run[side][index] for run in runs) for side in (0, 1)]
            for index, title in enumerate(["seconds from /init to picture", "peak memory, MiB",
                                           "CPU seconds in the initramfs"])}
    for title, ending in ("MiB added, MODULES=most", ".most"), ("MiB added, MODULES=list", ""):
        sizes = {name: (IMAGE / f"{name}{ending}").stat().st_size for name in (*DAEMONS, "neither")}
        rows[title] = [(sizes[name] - sizes["neither"]) / 2**20 for name in DAEMONS]
    print(f"{'medians':30}  scanout Plymouth    ratio")
    for title, (ours, theirs) in rows.items():
        print(f"{title:30}{ours:9.2f}{theirs:9.2f}{ours / theirs:9.2f}")


if __name__ == "__main__":
    main()
