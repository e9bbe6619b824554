# SPDX-License-Identifier: MIT
"""The files that a theme needs, as the command lists them and the initramfs hooks copy them."""
import subprocess
from pathlib import Path

from command import ROOT, SCANOUT, needs, random_picture, run

BROKEN = b"\x89PNG\r\n\x1a\nbroken"


def write_theme(scene, *pictures):
    for name in "scene", *pictures:
        Path("theme", name).parent.mkdir(parents=True, exist_ok=True)
    for name in pictures:
        random_picture(f"theme/{name}", 2, 2)
    Path("theme/scene").write_text(scene)
    Path("etc").mkdir()
    Path("etc/splash.conf").write_text(f"\ufefftheme = {Path.cwd()}/theme/scene\n", "utf-8")


def copy_files(into="root"):
    helper = (ROOT / "systemd/splash-helper").read_text().replace("/usr/bin/scanout", str(SCANOUT))
    helper = helper.replace("/etc/scanout", f"{Path.cwd()}/etc")
    helper = helper.replace("/usr/share/scanout", f"{Path.cwd()}/share")
    done = subprocess.run(["sh", "-c", helper, "helper", "copy-files", into], capture_output=True)
    root = Path(f"{into}{Path.cwd()}")
    return done, {str(path.relative_to(root)) for path in root.rglob("*") if path.is_file()}


def test_each_cell_lists_its_own_files():
    write_theme("set a.count 2\nset a.0.kind sun\nset a.1.kind rain\nset a.1.late yes\n"
                "clock t %R zone=Asia/Tokyo\ngroup 0 0 9 9 each=a rows=2\n"
                "set icon ${item.kind}\nset icon late if=${item.late}\nimage ${icon}.png 0 0\nend")
    done = run("splash", "--needs", "--config", "etc/splash.conf")
    assert sorted(done.stdout.decode().replace(f"{Path.cwd()}/theme/", "").split()) == sorted(
        "etc/splash.conf scene sun.png late.png /usr/share/zoneinfo/Asia/Tokyo".split())


@needs("TEXT")
def test_every_name_of_the_scene_is_listed_once():
    write_theme("set logo big.png\nset logo@240 small.png\nset logo@mono mono.png\n"
                "animate n 2 1 repeat=loop\nimage ${logo} 0 0\nimage f[${n}].png 0 0\n"
                "image hidden.png 0 0 if=${later}\nimage icons/${later}.png 0 0\n"
                "text a 0 0 red font=a.ttf\ntext a 0 0 red font=Serif\n",
                "f[0].png", "f[1].png", "f0.png")
    done = run("splash", "--needs", "--config", "etc/splash.conf")
    assert (done.returncode, done.stderr) == (0, b"")
    assert sorted(done.stdout.decode().replace(f"{Path.cwd()}/theme/", "").split()) == sorted(
        "etc/splash.conf scene big.png small.png mono.png f[0].png f[1].png hidden.png icons/ "
        "a.ttf".split())


def test_a_theme_after_a_byte_order_mark_is_copied_with_its_pictures():
    write_theme("image a.png 0 0\nimage icons/${later} 0 0\n", "a.png", "icons/b.png", "unused.png")
    Path("etc/other.scene").write_text("background red\n")
    done, copied = copy_files()
    assert done.returncode == 0
    assert copied == {"etc/splash.conf", "etc/other.scene", "theme/scene", "theme/a.png",
                      "theme/icons/b.png"}


def test_an_unreadable_picture_is_fatal_only_if_the_theme_needs_it():
    write_theme("background red\n")
    Path("etc/stray.png").write_bytes(BROKEN)
    done, copied = copy_files()
    assert done.returncode == 0 and b"stray.png is left out" in done.stderr
    assert copied == {"etc/splash.conf", "theme/scene"}
    Path("theme/scene").write_text("image ../etc/stray.png 0 0 if=${later}\n")
    done, _ = copy_files()
    assert done.returncode == 1 and b"stray.png cannot go into the initramfs" in done.stderr
