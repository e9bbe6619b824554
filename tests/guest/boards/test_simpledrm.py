# SPDX-License-Identifier: MIT
"""The firmware's framebuffer as a card, until the real driver evicts it."""

import pytest

from board import Pc
from guest import eventually, rendered

FIRMWARE_SIZE, NATIVE_SIZE = (1024, 768), (1280, 800)
# Debian's kernel would give the framebuffer to drivers of its own.
ARGUMENTS = "vga=0x344 initcall_blacklist=sysfb_init,simplefb_driver_init"
SCENE = "image dusk.jpg 0 0 size=100%x100%\nprogress 10% 80% 80% 4% white value={}\n"
THEME = "set progress 0\n" + SCENE.format("${progress}")


@pytest.mark.parametrize("verb", ["splash /tmp/theme.scene", "draw /tmp/theme.scene --listen"])
def test_the_scene_and_its_progress_move_to_the_real_driver(verb):
    def expect(size, progress):
        guest.expect(rendered("draw -", size, SCENE.format(progress)))

    with Pc("bochs", ARGUMENTS) as guest:
        guest.check("modprobe -a simpledrm firmware_fb; cp dusk.jpg /tmp; "
                    f"echo '{THEME}' >/tmp/theme.scene")
        assert "simpledrm" in guest.check("scanout info")
        program = guest.start(f"scanout {verb}", "setsid")
        eventually(lambda: guest.run("scanout ctl set progress 40")[0] == 0, program.log)
        expect(FIRMWARE_SIZE, 40)

        guest.load_driver()
        expect(NATIVE_SIZE, 40)
        assert "simpledrm" not in guest.check("scanout info")
        guest.check("scanout ctl set progress 70")
        expect(NATIVE_SIZE, 70)
        program.expect_idle()
        assert program.log() == ""
