# SPDX-License-Identifier: MIT
"""Usage: make_image.py ROOT PACKAGE...    Installs them in the root, and makes disks beside it."""

import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from boot import FLAT, KERNEL, LUKS_UUID, PASSPHRASE, save_svg, theme
from guest import PROJECT
from vm import RUNNER, build_initramfs, copy_modules

DISK = ["virtio_pci", "virtio_blk", "crc32c_generic", "ext4"]
DISPLAY = ["bochs", "virtio-gpu"]
CRYPT = ["dm-crypt", "xts", "ecb", "aes_generic", "algif_skcipher"]
OTHER = ["autofs4", "button", "evdev", "virtio_console"]
MODULES = " ".join(DISK + DISPLAY + CRYPT)
SWITCH_ROOT = "mkdir /new; mount /dev/vda /new; umount /dev/pts /dev /proc /sys; " \
              "exec switch_root /new /sbin/init"
UNITS = Path(__file__).parent / "units"
RECIPES = PROJECT / "examples/kiosk"
SYSTEM = "etc/systemd/system"
# Where each file goes in the guest. The recipes go where their own comments say.
PLACES = [
    *((unit, f"{SYSTEM}/{unit.name}")
      for folder in (UNITS, RECIPES) for unit in folder.glob("*.service")),
    (RECIPES / "weston.ini", "etc/xdg/weston/weston.ini"),
    (RECIPES / "startx-autologin.conf", "etc/lab/startx-autologin.conf"),
    (RECIPES / "startx.profile", "home/kiosk/.profile"),
    (RECIPES / "lightdm.conf", "etc/lightdm/lightdm.conf.d/lightdm.conf"),
    (RECIPES / "lightdm-session.desktop", "usr/share/xsessions/lightdm-session.desktop"),
    (UNITS / "autologin-generator", "etc/systemd/system-generators/autologin-generator"),
    (UNITS / "kiosk-app", "usr/local/bin/kiosk-app"),
    (UNITS / "toolkit-app", "usr/local/bin/toolkit-app"),
    (UNITS / "weston.conf", f"{SYSTEM}/weston-.service.d/lab.conf"),
    (UNITS / "cage.conf", f"{SYSTEM}/cage.service.d/lab.conf"),
    (UNITS / "xorg.conf", "etc/X11/xorg.conf"),
]
# Each would cost every boot some time, or fail for want of a module.
NEEDLESS = """e2scrub_reap.service e2scrub_all.timer apt-daily.timer apt-daily-upgrade.timer
    dpkg-db-backup.timer fstrim.timer systemd-tmpfiles-clean.timer systemd-binfmt.service
    proc-sys-fs-binfmt_misc.automount modprobe@configfs.service modprobe@efi_pstore.service
    modprobe@fuse.service modprobe@loop.service dev-hugepages.mount dev-mqueue.mount
    sys-kernel-tracing.mount systemd-journal-flush.service systemd-random-seed.service
    systemd-sysusers.service""".split()


def inside(root, command, **keywords):
    """In mounts of its own, and with no /sys, so that nothing of this machine gets in.

    /mnt is the folder beside the root, and scratch files stay out of the root, so that a disk can
    be made of it meanwhile."""
    script = 'mount -t proc proc "$0/proc" && mount --bind "$0/.." "$0/mnt" && ' \
             'mount -t tmpfs tmp "$0/tmp" && mount -t tmpfs tmp "$0/var/tmp" && ' \
             'exec chroot "$0" /bin/sh -ec "$1"'
    subprocess.run(["unshare", "--mount", "sh", "-c", script, root, command], check=True,
                   env={"PATH": "/usr/sbin:/usr/bin"}, **keywords)


def furnish(root, kernel):
    copy_modules(kernel, DISK + DISPLAY + CRYPT + OTHER, root / "usr")
    shutil.copy(kernel.root / f"boot/config-{kernel.release}", root / "boot")
    (root / "runner").write_text(re.sub(r"\bsh -c", "busybox sh -c", RUNNER))
    (root / "runner").chmod(0o755)
    theme(root / "etc/scanout")
    (root / "srv/signage").mkdir(parents=True, exist_ok=True)
    save_svg(root / "srv/signage/a.svg", (128, 80), FLAT["application"])
    inside(root, "id kiosk >/dev/null 2>&1 || useradd --create-home kiosk")
    for source, place in PLACES:
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, root / place)
    # A link to /dev/null cancels a package's own, so these two start only when they are wanted.
    # lightdm stays enabled, and starts in a boot that asks for graphical.target.
    inside(root, f"""passwd -dq root
        rm -f /{SYSTEM}/*.wants/scanout-*
        systemctl -q enable runner scanout-splash
        systemctl -q mask {" ".join(NEEDLESS)}
        systemctl -q set-default multi-user.target
        ln -sf /dev/null /{SYSTEM}/multi-user.target.wants/systemd-logind.service
        ln -sf /dev/null /{SYSTEM}/multi-user.target.wants/dbus.service
        echo {MODULES} | xargs -n1 >/etc/initramfs-tools/modules
        printf 'MODULES=list\\nRESUME=none\\n' >/etc/initramfs-tools/conf.d/lab
        fc-cache --system-only""")


def make_initramfs_tools(root, kernel):
    inside(root, f"mkinitramfs -c gzip -l 1 -o /mnt/initramfs-tools {kernel.release}")
    add_cryptroot(root.parent)


def make_dracut(root, kernel):
    inside(root, "dracut -q --force --no-compress --no-early-microcode --nostrip --no-hostonly "
                 f"--nohardlink --add crypt --omit i18n --drivers '{MODULES} {' '.join(OTHER)}' "
                 f"/mnt/dracut {kernel.release}")


def make_plain_initramfs(root, kernel):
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


def make_disks(root, _):
    inside(root, "truncate -s 20M /tmp/luks; cryptsetup -q luksFormat --type luks1 "
                 f"--pbkdf-force-iterations 1000 --uuid {LUKS_UUID} /tmp/luks -; mv /tmp/luks /mnt",
           input=PASSPHRASE.encode())
    # A new file, so that a guest that is running keeps the old one.
    (root.parent / "disk").unlink(missing_ok=True)
    subprocess.run(["/sbin/mke2fs", "-qF", "-t", "ext4", "-O", "^has_journal", "-d", root,
                    root.parent / "disk", "2G"], check=True)


def main(root, packages):
    kernel = KERNEL()
    for package in packages:
        shutil.copy(package, root.parent / "scanout.deb")
        inside(root, "dpkg --force-confold --install /mnt/scanout.deb >/dev/null")
    furnish(root, kernel)
    makers = make_dracut, make_initramfs_tools, make_disks, make_plain_initramfs
    with ThreadPoolExecutor(len(makers)) as pool:
        list(pool.map(lambda make: make(root, kernel), makers))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
