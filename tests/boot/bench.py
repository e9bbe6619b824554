# SPDX-License-Identifier: MIT
"""Usage: bench.py IMAGE    The splash beside Plymouth, by turns, in one guest that is booting."""

import contextlib
import statistics
import sys
import time
from pathlib import Path

import numpy as np
from boot import BACKGROUND, Boot
from guest import eventually

LOOKS = 15
ROUNDS = 3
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


@contextlib.contextmanager
def running(boot, daemon):
    """Entered as the guest starts the daemon."""
    start, end = CONTENDERS[daemon]
    boot.check(f"(sleep 0.5; echo @@go >/dev/ttyS1; {start}) >/dev/null 2>&1 &")
    boot.read_until(rb"@@go\n", 30)
    yield
    eventually(lambda: shows_logo(boot.screenshot()), f"{daemon} shows nothing")
    boot.check(end)
    boot.until(f"! busybox pidof {daemon}")
    eventually(lambda: not shows_logo(boot.screenshot()), "the picture stays")


def measure_times(boot):
    """A screendump slows the guest, so each run gets one: earlier after a hit, else later."""
    delays = {daemon: [0.6] for daemon in CONTENDERS}
    for step in [0.2, 0.1, 0.1, 0.05, 0.05] + [0.02] * LOOKS:
        for daemon, tried in delays.items():
            with running(boot, daemon):
                time.sleep(tried[-1])
                tried.append(max(tried[-1] + (-step if shows_logo(boot.screenshot()) else step), 0))
    return [statistics.median(tried[-LOOKS:]) for tried in delays.values()]


def measure_costs(boot, daemon):
    """Peak MiB, and CPU seconds."""
    with running(boot, daemon):
        time.sleep(CPU_SECONDS)
        nanoseconds, kibibytes = boot.check(
            f"cd /proc/$(busybox pidof {daemon}); cut -d' ' -f1 schedstat; "
            "grep VmHWM status | tr -dc 0-9").split()
    return int(kibibytes) / 1024, int(nanoseconds) / 1e9


def main(image):
    with Boot("systemd.mask=scanout-splash.service systemd.mask=plymouth-start.service",
              wants=["gate.service"], image=image, filmed=False) as boot:
        boot.until("systemctl -q is-active basic.target && udevadm settle && ls /dev/dri/card0")
        boot.check(PLYMOUTH_THEME)
        times = measure_times(boot)
        costs = np.median([[measure_costs(boot, daemon) for daemon in CONTENDERS]
                           for _ in range(ROUNDS)], axis=0)
    print(f"{'medians':28}  scanout Plymouth    ratio")
    for name, (ours, theirs) in zip(["seconds from exec to picture", "peak memory, MiB",
                                     f"CPU seconds in the first {CPU_SECONDS}"], [times, *costs.T]):
        print(f"{name:28}{ours:9.2f}{theirs:9.2f}{ours / theirs:9.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
