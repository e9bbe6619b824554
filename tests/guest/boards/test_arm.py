# SPDX-License-Identifier: MIT
"""On ARM kernels, and on a real board's display controller, the screen is the x86 frame."""

import pytest

from board import Vexpress, Virt
from guest import PATTERN, rendered, turned

DEMO, DEMO_WITH_TEXT = "draw wordless.scene", "draw demo.scene"
SIZE = (1024, 768)
MIB = 1 << 20


def in_rgb565(arguments, size=SIZE):
    """QEMU's PL111 fills the low bits with zeros."""
    return (rendered(f"{arguments} --format rgb565", size) & (0xf8, 0xfc, 0xf8)).astype("uint8")


def show(guest, command, picture, tolerance=0):
    """Returns the log."""
    program = guest.start(command)
    guest.expect(picture, tolerance)
    program.stop()
    return program.log()


@pytest.mark.parametrize("machine, loops", [
    ("arm64", "neon"), ("armhf", "neon"), ("no-neon", "portable")])
def test_virtio(machine, loops):
    with Virt(machine) as guest:
        assert f"({loops})" in guest.check("scanout --version")
        assert show(guest, f"scanout {DEMO}", rendered(DEMO, guest.size)) == ""
        # A few pixels on the curves of large letters are one level off on 32-bit ARM.
        assert show(guest, f"scanout {DEMO_WITH_TEXT}", rendered(DEMO_WITH_TEXT, guest.size),
                    tolerance=0 if machine == "arm64" else 1) == ""
        photo = "show dusk.jpg"
        assert show(guest, f"SCANOUT_LEGACY=1 scanout {photo} --rotate 90",
                    turned(photo, guest.size, 90)) == ""
        guest.expect_console()


def test_pl111_has_rgb565_unless_told_otherwise():
    with Vexpress() as guest:
        assert "(neon)" in guest.check("scanout --version")
        report = guest.check("scanout info --report")
        assert "V2P-CA9" in report and "arm,vexpress" in report and "CmaFree" in report
        for commits in "SCANOUT_LEGACY=0", "SCANOUT_LEGACY=1":
            assert show(guest, f"{commits} scanout {DEMO}", in_rgb565(DEMO)) == ""
            assert show(guest, f"{commits} scanout {DEMO} --format xrgb8888",
                        rendered(DEMO, SIZE)) == ""
        guest.expect_console()


def test_pl111_with_too_little_memory(commits):
    """The pool gives out powers of two. The console has half of it."""
    with Vexpress(pool=4 * MIB) as guest:
        assert show(guest, f"{commits} scanout {PATTERN}", in_rgb565(PATTERN)) == ""
        assert "memory" in guest.refusal(
            f"{commits} scanout {PATTERN} --format xrgb8888 --mode 1024x768")

        # With the format fixed, only the mode can give way.
        log = show(guest, f"{commits} scanout {PATTERN} --format xrgb8888",
                   rendered(PATTERN, (800, 600)))
        assert log.count("\n") == 1 and "800x600" in log
        guest.expect_console()


def test_pl111_with_too_little_memory_for_any_default():
    with Vexpress(pool=1 * MIB, append="drm_kms_helper.fbdev_emulation=0") as guest:
        log = show(guest, f"scanout {DEMO}", in_rgb565(DEMO, (800, 600)))
        assert log.count("\n") == 1 and "800x600" in log


def test_the_modules_for_the_initramfs_are_enough_for_a_picture():
    with Vexpress() as guest:
        modules = guest.check("./splash-helper modules").split()
    assert modules == ["i2c_versatile", "pl111_drm", "sii902x"]
    with Vexpress(modules=" ".join(modules)) as guest:
        assert show(guest, f"scanout {PATTERN} --format xrgb8888", rendered(PATTERN, SIZE)) == ""
