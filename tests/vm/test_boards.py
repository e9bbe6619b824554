# SPDX-License-Identifier: MIT
"""Machines that boot in a particular way: panels on their sides, fbdev only, no console."""

import numpy as np
import pytest

from guest import KERNELS, PATTERN, Guest, in_corner, matches, rendered, turned

ORIENTATIONS = {"normal": 0, "right_side_up": 90, "upside_down": 180, "left_side_up": 270}
VESA_SIZE = (800, 600)


@pytest.mark.parametrize("version", KERNELS)
def test_panel_orientation_with_no_fbdev_emulation(version):
    """Four cards, one for each way of mounting a panel."""
    size, degrees = (640, 480), list(ORIENTATIONS.values())
    cards = [f"bochs-display,id=gpu{angle},xres=640,yres=480" for angle in degrees]
    panels = [f"video=Virtual-{number}:panel_orientation={name}"
              for number, name in enumerate(ORIENTATIONS, 1)]
    with Guest(version, "bochs", device=cards[0],
               qemu_args=[word for card in cards[1:] for word in ("-device", card)],
               append=" ".join(["drm_kms_helper.fbdev_emulation=0", *panels])) as guest:
        assert "panel needs a turn of 270" in guest.check("scanout info")
        assert guest.run("ls /dev/fb0")[0]
        for flag in None, 0, 90:
            program = guest.start(f"scanout {PATTERN}" + f" --rotate {flag}" * (flag is not None))
            for angle in degrees:
                guest.expect(turned(PATTERN, size, angle if flag is None else flag),
                             device=f"gpu{angle}")
            program.stop()

        guest.start("client flip '*=a.png'")  # By way of the library's shadow.
        for angle in degrees:
            upright = in_corner("a.png", size[::-1] if angle % 180 else size)
            guest.expect(np.rot90(upright, -angle // 90), device=f"gpu{angle}")


@pytest.mark.parametrize("version", KERNELS)
@pytest.mark.parametrize("vesa_mode, depth", [(0x314, 16), (0x315, 24), (0x343, 32)])
def test_fbdev_until_a_real_driver_evicts_it(version, vesa_mode, depth):
    with Guest(version, "bochs", load=False, append=f"vga={vesa_mode:#x}") as guest:
        assert guest.check("cat /sys/class/graphics/fb0/bits_per_pixel") == f"{depth}\n"
        tolerance = (8, 4, 8) if depth == 16 else 0
        program = guest.start("scanout draw -")
        scene = "image dusk.jpg 0 0 size=100%x100%\n"
        for step in "", "rect 10% 10% 33% 7% red\n":
            scene += step
            program.send((step or scene) + "present\n")
            guest.expect(picture := rendered("draw -", VESA_SIZE, scene), tolerance)

        guest.check("chvt 1")
        guest.size = VESA_SIZE
        guest.expect_console()
        guest.check("chvt 7")
        guest.expect(picture, tolerance)
        assert matches(guest.grab(), picture, tolerance)

        guest.load_driver()
        guest.size = (1280, 800)
        guest.expect(rendered("draw -", guest.size, scene))
        assert "/dev/fb" not in guest.check(f"ls -l /proc/{program.pid}/fd")
        program.stop()
        guest.expect_console()

        guest.start(f"scanout {PATTERN} --device /dev/fb0 --rotate 90")
        guest.expect(turned(PATTERN, guest.size, 90))
