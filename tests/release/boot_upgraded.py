# SPDX-License-Identifier: MIT
"""Usage: boot_upgraded.py ROOT    Boots that root as it is, and expects the logo to come."""
import subprocess
import sys
from pathlib import Path

from boot import KERNEL, Boot
from make_image import DISK, DISPLAY, OTHER, make_plain_initramfs
from vm import copy_modules

if __name__ == "__main__":
    root = Path(sys.argv[1]).resolve()
    copy_modules(KERNEL(), DISK + DISPLAY + OTHER, root / "usr")
    make_plain_initramfs(root, KERNEL())
    subprocess.run(["/sbin/mke2fs", "-qF", "-t", "ext4", "-d", root, root.parent / "disk", "2G"],
                   check=True)
    with Boot(image=root.parent) as boot:
        boot.expect("splash")
        print(boot.timeline())
