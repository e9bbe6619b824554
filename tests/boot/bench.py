# SPDX-License-Identifier: MIT
"""Usage: bench.py IMAGE    The splash beside Plymouth, by turns, in one guest that is booting."""

import statistics
import sys
import time
from pathlib import Path

from boot import BACKGROUND, Boot, classify
from guest import eventually

ROUNDS = 5
CPU_SECONDS = 10
# The least that Plymouth can do for the same picture: no bar, no text, no animation.
PLYMOUTH_THEME = f"""mkdir -p /usr/share/plymouth/themes/logo; cd /usr/share/plymouth/themes/logo
cp /etc/scanout/splash.png .
printf '[Plymouth Theme]\nModuleName=script\n[script]\nImageDir=%s\nScriptFile=%s/logo.script\n' \
    $PWD $PWD >logo.plymouth
printf '[Daemon]\nTheme=logo\nShowDelay=0\n' >/etc/plymouth/plymouthd.conf
color={",".join(str((part + 0.5) / 255) for part in BACKGROUND)}
echo "Window.SetBackgroundTopColor($color); Window.SetBackgroundBottomColor($color);
    logo = Sprite(Image(\\"splash.png\\")); logo.SetPosition(490, 300, 0);" >logo.script"""
# The daemon, how to start it, and how to end it.
CONTENDERS = {
    "scanout": ("exec setsid scanout splash", "scanout ctl quit"),
    "plymouthd": ("setsid plymouthd "
                  "--kernel-command-line='splash plymouth.ignore-serial-consoles'; "
                  "plymouth show-splash", "plymouth --wait quit"),
}


def shows_logo(screen):
    return screen.shape == (800, 1280, 3) and tuple(screen[400, 640]) == (255, 128, 0)


def measure(boot, daemon):
    """Seconds to the picture, peak MiB, and CPU seconds."""
    start, end = CONTENDERS[daemon]
    boot.check(f"(sleep 1; echo @@go >/dev/ttyS1; {start}) >/dev/null 2>&1 &")
    boot.read_until(rb"@@go\n", 30)
    started = time.monotonic()
    while not shows_logo(boot.screenshot()):
        assert time.monotonic() < started + 60, f"{daemon} shows nothing"
        time.sleep(0.04)  # The guest stands still during a screendump.
    seconds = time.monotonic() - started
    time.sleep(max(CPU_SECONDS - seconds, 0))
    nanoseconds, kibibytes = boot.check(
        f"cd /proc/$(busybox pidof {daemon}); cut -d' ' -f1 schedstat; "
        "grep VmHWM status | tr -dc 0-9").split()
    boot.check(end)
    boot.until(f"! busybox pidof {daemon}")
    eventually(lambda: classify(boot.screenshot()) != "splash", "the picture stays")
    return seconds, int(kibibytes) / 1024, int(nanoseconds) / 1e9


def main(image):
    runs = {daemon: [] for daemon in CONTENDERS}
    with Boot("systemd.mask=scanout-splash.service systemd.mask=plymouth-start.service",
              wants=["gate.service"], image=image, filmed=False) as boot:
        boot.until("systemctl -q is-active basic.target && udevadm settle && ls /dev/dri/card0")
        boot.check(PLYMOUTH_THEME)
        for _ in range(ROUNDS + 1):
            for daemon, figures in runs.items():
                figures.append(measure(boot, daemon))
    # The first round only fills the page cache.
    ours, theirs = ([statistics.median(column) for column in zip(*figures[1:])]
                    for figures in runs.values())
    print(f"{f'median of {ROUNDS}':28}  scanout Plymouth    ratio")
    for name, our, their in zip(["seconds from exec to picture", "peak memory, MiB",
                                 f"CPU seconds in the first {CPU_SECONDS}"], ours, theirs):
        print(f"{name:28}{our:9.2f}{their:9.2f}{our / their:9.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
