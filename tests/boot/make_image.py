# SPDX-License-Identifier: MIT
"""Usage: make_image.py ROOT PACKAGE    Installs it in the root, and makes disks beside that."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from boot import KERNEL, LUKS_UUID, PASSPHRASE, theme
from vm import RUNNER, build_initramfs, copy_modules

DISK = ["virtio_pci", "virtio_blk", "crc32c_generic", "ext4"]
DISPLAY = ["bochs", "virtio-gpu"]
CRYPT = ["dm-crypt", "xts", "ecb", "aes_generic", "algif_skcipher"]
OTHER = ["autofs4", "button", "evdev"]
SWITCH_ROOT = "mkdir /new; mount /dev/vda /new; umount /dev/pts /dev /proc /sys; " \
              "exec switch_root /new /sbin/init"


def inside(root, command, **keywords):
    """In mounts of its own, and with no /sys, so that nothing of this machine gets in."""
    script = 'mount -t proc proc "$0/proc" && exec chroot "$0" /bin/sh -ec "$1"'
    subprocess.run(["unshare", "--mount", "sh", "-c", script, root, command], check=True,
                   env={"PATH": "/usr/sbin:/usr/bin"}, **keywords)


def furnish(root, kernel):
    copy_modules(kernel, DISK + DISPLAY + CRYPT + OTHER, root / "usr")
    shutil.copy(kernel.root / f"boot/config-{kernel.release}", root / "boot")
    (root / "runner").write_text(re.sub(r"\bsh -c", "busybox sh -c", RUNNER))
    (root / "runner").chmod(0o755)
    theme(root / "etc/scanout")
    shutil.copytree(Path(__file__).parent / "units", root / "etc/systemd/system",
                    dirs_exist_ok=True)
    inside(root, "passwd -dq root; systemctl -q enable runner scanout-splash; "
                 "systemctl -q mask e2scrub_reap apt-daily.timer dpkg-db-backup.timer")


def make_initramfs(root, kernel):
    modules = " ".join(DISK + DISPLAY + CRYPT)
    inside(root, f"echo {modules} | xargs -n1 >/etc/initramfs-tools/modules; "
                 "printf 'MODULES=list\nRESUME=none\n' >/etc/initramfs-tools/conf.d/lab; "
                 f"mkinitramfs -c gzip -l 1 -o /tmp/initramfs-tools {kernel.release}; "
                 "dracut -q --no-compress --no-early-microcode --nostrip --no-hostonly "
                 f"--add crypt --drivers '{modules} {' '.join(OTHER)}' /tmp/dracut "
                 f"{kernel.release}")
    for name in "initramfs-tools", "dracut":
        shutil.move(root / "tmp" / name, root.parent / name)
    build_initramfs(root.parent / "plain", kernel, load=DISK, then=SWITCH_ROOT)


def add_cryptroot(folder):
    """A copy of that initramfs which unlocks the second disk, as it would an encrypted root."""
    with tempfile.TemporaryDirectory() as name:
        Path(name, "cryptroot").mkdir()
        Path(name, "cryptroot/crypttab").write_text(
            f"vault UUID={LUKS_UUID} none luks,keyscript=/cryptroot/ask\n")
        Path(name, "cryptroot/ask").write_text(
            "#!/bin/sh\necho about to ask >/dev/ttyS0\nexec /lib/cryptsetup/askpass Passphrase:\n")
        Path(name, "cryptroot/ask").chmod(0o755)
        more = subprocess.run("find cryptroot | cpio --quiet -o -H newc | gzip", shell=True,
                              cwd=name, check=True, stdout=subprocess.PIPE).stdout
    (folder / "cryptroot").write_bytes((folder / "initramfs-tools").read_bytes() + more)


def make_encrypted_disk(root):
    inside(root, "truncate -s 20M /tmp/luks; cryptsetup -q luksFormat --type luks1 "
                 f"--pbkdf-force-iterations 1000 --uuid {LUKS_UUID} /tmp/luks -",
           input=PASSPHRASE.encode())
    shutil.move(root / "tmp/luks", root.parent / "luks")


def main(root, package):
    kernel = KERNEL()
    shutil.copy(package, root / "tmp/scanout.deb")
    inside(root, "dpkg --force-confold --install /tmp/scanout.deb >/dev/null")
    furnish(root, kernel)
    make_initramfs(root, kernel)
    add_cryptroot(root.parent)
    make_encrypted_disk(root)
    subprocess.run(["/sbin/mke2fs", "-qF", "-t", "ext4", "-d", root, root.parent / "disk", "1G"],
                   check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
