# SPDX-License-Identifier: MIT
"""Usage: make_images.py ROOT DEBS    Switches a copy of that root from Plymouth to scanout."""
import shutil
import subprocess
import sys
from pathlib import Path

from boot import BACKGROUND, IMAGE, KERNEL, PASSPHRASE
from make_image import SYSTEM, inside, make_plain_initramfs

PLYMOUTH = ["plymouth", "plymouth-label", "libplymouth5"]
FSCK = ["e2fsprogs", "libext2fs2", "libss2", "logsave"]
COLOR = ",".join(str((part + 0.5) / 255) for part in BACKGROUND)
# The least that Plymouth can do for the same picture: no bar, no text, and no timer.
THEME = {
    "usr/share/plymouth/themes/logo/logo.plymouth":
        "[Plymouth Theme]\nModuleName=script\n[script]\nImageDir=/usr/share/plymouth/themes/logo\n"
        "ScriptFile=/usr/share/plymouth/themes/logo/logo.script\n",
    "usr/share/plymouth/themes/logo/logo.script":
        f"Plymouth.SetRefreshRate(0); Window.SetBackgroundTopColor({COLOR});\n"
        f"Window.SetBackgroundBottomColor({COLOR});\n"
        'logo = Sprite(Image("splash.png")); logo.SetPosition(490, 300, 0);\n',
    "etc/plymouth/plymouthd.conf": "[Daemon]\nTheme=logo\nShowDelay=0\n",
}


def run(*command, **keywords):
    subprocess.run(command, check=True, **keywords)


def write_files(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
        (root / name).chmod(0o755)


def add_files(source, target, files):
    """A copy of that initramfs, with these files over its own."""
    folder = target.with_suffix(".files")
    write_files(folder, files)
    more = subprocess.check_output("find . | cpio --quiet -o -H newc | gzip", shell=True,
                                   cwd=folder)
    target.write_bytes(source.read_bytes() + more)
    shutil.rmtree(folder)


def make_initramfs(root, name):
    """One with the guest's few drivers, to boot, and one with Debian's default, to weigh."""
    modules = f"lib/modules/{KERNEL().release}"
    inside(root, f"mkinitramfs -c gzip -o /mnt/{name} {KERNEL().release}")
    inside(root, f"mount --bind /mnt/modules /{modules}; cp -R /etc/initramfs-tools /tmp/most; "
                 "echo MODULES=most >/tmp/most/conf.d/most; "
                 f"mkinitramfs -d /tmp/most -c gzip -l 1 -o /mnt/{name}.most {KERNEL().release}")


def make_disk(root, name):
    run("/sbin/mke2fs", "-qF", "-t", "ext4", "-O", "^has_journal", "-d", root, IMAGE / name,
        "1400M")


def install_plymouth(root):
    """A copy of its files stays in /opt, for the tests that put the two side by side."""
    run("apt-get", "-qq", "download", *PLYMOUTH, *FSCK, cwd=IMAGE / "debs")
    inside(root, "dpkg --force-depends --install /mnt/debs/*.deb >/dev/null 2>&1")
    write_files(root, THEME)
    shutil.copy(root / "etc/scanout/splash.png", root / "usr/share/plymouth/themes/logo")
    inside(root, "for deb in /mnt/debs/*plymouth*.deb; do dpkg -x $deb /opt/plymouth; done")


def install_greetd(root):
    """In place of the display manager, with its greeter in text on the first terminal."""
    run("apt-get", "-qq", "download", "greetd", cwd=IMAGE / "debs")
    inside(root, f"""rm -f /{SYSTEM}/display-manager.service
        dpkg --force-depends --install /mnt/debs/greetd_*.deb >/dev/null 2>&1
        sed -i 's/^vt = .*/vt = 1/' /etc/greetd/config.toml
        systemctl -q enable greetd
        systemctl -q mask getty@tty1""")


def main(original, debs):
    root = IMAGE / "root"
    shutil.rmtree(IMAGE, ignore_errors=True)
    (IMAGE / "debs").mkdir(parents=True)
    run("cp", "-a", original, root)
    run("cp", "-a", KERNEL().root / f"lib/modules/{KERNEL().release}", IMAGE / "modules")
    shutil.copy(Path(__file__).parent / "cage@.service", root / SYSTEM)
    shutil.copy(next(debs.glob("scanout-plymouth_*.deb")), IMAGE / "scanout-plymouth.deb")
    inside(root, "systemctl -q disable scanout-splash")
    make_initramfs(root, "neither")
    install_plymouth(root)
    make_initramfs(root, "plymouth")

    inside(root, "dpkg --force-depends --install /mnt/scanout-plymouth.deb >/dev/null 2>&1; "
                 "test ! -e /usr/sbin/plymouthd; test -x /bin/plymouth")
    make_initramfs(root, "scanout")
    make_plain_initramfs(root, KERNEL())
    make_disk(root, "disk")
    add_files(IMAGE / "scanout", IMAGE / "cryptroot",
              {"cryptroot/crypttab": "vault /dev/vda none luks\n"})
    run("qemu-img", "convert", "-O", "luks", "--object", f"secret,id=key,data={PASSPHRASE}",
        "-o", "key-secret=key,iter-time=10", IMAGE / "disk", IMAGE / "encrypted")
    # With every table of inodes to read, a check of it takes a while.
    run("/sbin/mke2fs", "-qF", "-t", "ext2", "-N", "200000", IMAGE / "unchecked", "400M")

    inside(root, "rm /etc/systemd/system/display-manager.service; systemctl -q enable cage@")
    make_disk(root, "cage")
    inside(root, "dpkg --force-depends --remove scanout-plymouth >/dev/null 2>&1")
    make_disk(root, "removed")
    inside(root, "dpkg --force-depends --install /mnt/scanout-plymouth.deb >/dev/null 2>&1; "
                 "systemctl -q disable cage@")
    install_greetd(root)
    make_disk(root, "greetd")
    shutil.rmtree(root)
    shutil.rmtree(IMAGE / "modules")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
