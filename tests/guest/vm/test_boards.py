# SPDX-License-Identifier: MIT
"""Machines that boot in a particular way: panels on their sides, fbdev only, no console."""

import base64

import numpy as np
import pytest

from guest import KERNELS, PATTERN, Guest, eventually, in_corner, matches, rendered, turned

ORIENTATIONS = {"normal": 0, "right_side_up": 90, "upside_down": 180, "left_side_up": 270}
VESA_SIZE = (800, 600)


def console_turn(guest):
    """The clockwise turn that puts the console's first line where it is seen."""
    def find():
        screen = guest.screenshot()
        for degrees in ORIENTATIONS.values():
            upright = np.rot90(screen, degrees // 90)
            if upright[:16, :100].any() and not upright[100:].any():
                return [degrees]
    return eventually(find, "the console has no text in a corner")[0]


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


@pytest.mark.parametrize("version", KERNELS)
@pytest.mark.parametrize("angle", [90, *(
    pytest.param(angle, marks=pytest.mark.thorough) for angle in (180, 270))])
def test_the_picture_is_turned_as_the_kernel_turns_its_console(version, angle):
    with Guest(version, "bochs", append=f"video=Virtual-1:1280x800,rotate={angle}") as guest:
        degrees = console_turn(guest)
        assert degrees == 360 - angle
        program = guest.start(f"scanout {PATTERN}")
        guest.expect(turned(PATTERN, guest.size, degrees))
        program.stop()
        guest.start_showing(f"{PATTERN} --rotate 0")


@pytest.mark.parametrize("version", KERNELS)
def test_an_earlier_masters_pointer_is_hidden(version):
    """virtio does not list its cursor plane to atomic clients."""
    with Guest(version, "virtio", append="drm_kms_helper.fbdev_emulation=0") as guest:
        for commits in "SCANOUT_LEGACY=0", "SCANOUT_LEGACY=1":
            guest.start("litter /dev/dri/card0 cursor").expect("ready")
            assert guest.planes_in_use() == 2
            guest.start(f"{commits} scanout {PATTERN}")
            guest.expect(rendered(PATTERN, guest.size))
            eventually(lambda: guest.planes_in_use() == 1, "the pointer is still there")
            guest.tidy()


@pytest.mark.parametrize("version", KERNELS)
def test_gray_fbdev(version):
    """At one bit, vfb has 1 for black, and the leftmost pixel in the lowest bit."""
    size = width, height = 128, 64

    def read_frame(bits):
        frame = np.frombuffer(base64.b64decode(guest.check(
            f"head -c {width * height * bits // 8} /dev/fb0 | base64")), np.uint8)
        if bits == 1:
            frame = 255 - 255 * np.unpackbits(frame, bitorder="little")
        return np.dstack([frame.reshape(height, width)] * 3)

    with Guest(version, "bochs", load=False) as guest:
        guest.check("modprobe vfb vfb_enable=1")
        for bits in 1, 8:
            guest.check(f"gray_mode {width} {height} {bits}")
            program = guest.start("scanout draw -")
            scene = ""
            # The second step starts and ends within a byte.
            for step in "image dusk.jpg 0 0 size=100%x100%\n", "rect 3 5 18 7 white\n":
                scene += step
                program.send(step + "present\n")
                picture = rendered(f"draw - --grays {1 << bits}", size, scene)
                eventually(lambda: matches(read_frame(bits), picture), program.log)
            assert matches(guest.grab(), picture)
            program.stop()
            assert program.log() == ""
