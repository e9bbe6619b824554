# SPDX-License-Identifier: MIT
"""Displays and drivers that come, go and change under a running program."""

import json
import os

import pytest

from guest import KERNELS, PATTERN, Guest, eventually, in_corner, matches, rendered

ROUNDS = 10 if os.environ.get("SCANOUT_QUICK") else 100
SECOND = {"head": 1}
DRIVERS = "/sys/bus/pci/drivers"


def soak(program, one_round):
    """The first rounds let the allocator settle."""
    for number in range(ROUNDS):
        one_round(number)
        if number == 3:
            program.expect_idle()
            before = program.resources()
    program.expect_idle()
    assert program.resources() == before


class TestBochs:
    @pytest.fixture(scope="class", params=KERNELS)
    def booted(self, request):
        with Guest(request.param, "bochs", load=False) as guest:
            yield guest

    @pytest.fixture
    def address(self, guest):
        """Of the card, which is bound before and after the test."""
        guest.load_driver()
        address = guest.check(f"cd {DRIVERS}/bochs-drm; ls -d 0000:*").split()[0]
        yield address
        guest.tidy()
        guest.run(f"echo {address} >{DRIVERS}/bochs-drm/bind")

    def test_a_late_driver_behind_a_card_that_only_renders(self, guest):
        assert "load its kernel driver" in guest.refusal(f"scanout {PATTERN}")
        assert "load its kernel driver" in guest.refusal("scanout info")
        program = guest.start(f"scanout {PATTERN} --wait")
        program.expect("waiting")
        program.expect_idle()
        assert guest.active_vt() == 1
        guest.check("modprobe vgem")
        assert "only renders" in guest.refusal(f"scanout {PATTERN}")
        guest.load_driver()
        guest.expect(rendered(PATTERN, guest.size))
        assert "card1" in guest.check(f"ls -l /proc/{program.pid}/fd")
        program.stop()
        guest.start_showing().stop()
        guest.expect_console()

    def test_unbind_and_rebind(self, guest, address):
        program = guest.start("scanout draw -")
        program.send("background red\npresent\n")
        guest.expect_color((255, 0, 0))

        def one_round(number):
            scene = f"background rgb({number},90,200)\npresent\n"
            guest.check(f"echo {address} >{DRIVERS}/bochs-drm/unbind; "
                        f"printf '{scene}' >{program.path}.in; "
                        f"echo {address} >{DRIVERS}/bochs-drm/bind")
            guest.expect_color((number, 90, 200))
        soak(program, one_round)
        program.stop()
        guest.expect_console()

    def test_removal_in_the_middle_of_drawing(self, guest, address, commits):
        program = guest.start(f"{commits} scanout draw - --page-flip")
        feeder = guest.start("sh -c 'while :; do echo background red; echo present; usleep 5000; "
                             f"echo background blue; echo present; done >{program.path}.in'")
        for _ in range(4):
            guest.expect_color((255, 0, 0), (0, 0, 255))
            guest.check(f"cd {DRIVERS}/bochs-drm; echo {address} >unbind; echo {address} >bind")
        feeder.signal("TERM")
        feeder.wait()
        program.send("background lime\npresent\n")
        guest.expect_color((0, 255, 0))
        program.stop()

    def test_switching_terminals(self, guest, address):
        program = guest.start_showing()
        picture = rendered(PATTERN, guest.size)

        def one_round(_):
            guest.check("chvt 1")
            eventually(lambda: not matches(guest.screenshot(), picture), "the picture stayed")
            guest.check("chvt 7")
            guest.expect(picture)
        soak(program, one_round)

    def test_nothing_connected_at_first(self, guest, address):
        def force(status):
            guest.check(f"cd /sys/class/drm; for c in card*-*; do echo {status} >$c/status; "
                        "echo change >${c%%-*}/uevent; done")
        force("off")
        try:
            assert "no display is connected" in guest.refusal(f"scanout {PATTERN}")
            program = guest.start(f"scanout {PATTERN} --wait")
            program.expect("waiting")
            program.expect_idle()
        finally:
            force("detect")
        # 6.12 forgets the EDID of a connector that was forced off.
        size = guest.check("head -1 /sys/class/drm/card*-*/modes").split("x")
        guest.expect(rendered(PATTERN, tuple(map(int, size))))

    def test_a_released_program_lights_a_new_card(self, guest, address):
        client = guest.start("client release '*=a.png'")
        client.expect("frame")
        guest.check(f"cd {DRIVERS}/bochs-drm; echo {address} >unbind; echo {address} >bind")
        client.expect("frame", 2)
        guest.expect(in_corner("a.png", guest.size))
        guest.start_showing()
        assert client.wait() == 0

    def test_a_second_card_is_plugged_in(self, guest, address):
        first = guest.start_showing()
        guest.qmp("device_add", driver="bochs-display", id="plugged", xres=1366, yres=768)
        guest.expect(rendered(PATTERN, (1366, 768)), device="plugged")
        guest.expect_steady(rendered(PATTERN, guest.size), 0.1)
        first.stop()

        # Each leaves alone the card that it has no use for.
        devices = json.loads(guest.check("scanout info --json"))["devices"]
        names = {connector["modes"][0]["width"]: connector["name"] for device in devices
                 for connector in device["connectors"] if device["type"] == "card"}
        guest.start(f"scanout {PATTERN} --connector {names.pop(1366)}")
        guest.expect(rendered(PATTERN, (1366, 768)), device="plugged")
        guest.start(f"scanout show a.png --connector {names.popitem()[1]}")
        guest.expect(rendered("show a.png", guest.size))


class TestVirtio:
    @pytest.fixture(scope="class", params=KERNELS)
    def booted(self, request):
        with Guest(request.param, "virtio") as guest:
            yield guest

    @pytest.fixture(autouse=True)
    def second_head_unplugged(self, guest):
        plug_and_settle(guest, (0, 0))

    def test_two_outputs_each_in_its_own_size(self, guest, commits):
        plug_and_settle(guest, (376, 720))
        guest.start(f"{commits} scanout {PATTERN} --page-flip")
        guest.expect(rendered(PATTERN, guest.size))
        guest.expect(rendered(PATTERN, (376, 720)), **SECOND)

    def test_a_picture_for_each_connector(self, guest):
        plug_and_settle(guest, (800, 600))
        client = guest.start("client Virtual-1=a.png Virtual-2=a.png")
        guest.expect(first := in_corner("a.png", guest.size))
        guest.expect(in_corner("a.png", (800, 600)), **SECOND)
        client.send("Virtual-2=b.png\n")
        guest.expect(in_corner("b.png", (800, 600)), **SECOND)
        guest.expect_steady(first, 0.1)

    def test_one_connector_can_be_chosen_and_waited_for(self, guest):
        chosen = f"scanout {PATTERN} --connector virtual-2"
        assert "Virtual-1, Virtual-2 (disconnected)" in guest.refusal(chosen)
        guest.start(f"{chosen} --wait").expect("waiting")
        guest.plug((800, 600))
        guest.expect(rendered(PATTERN, (800, 600)), **SECOND)
        assert not guest.screenshot()[-100:].any()

    def test_a_monitor_that_comes_back_small_ends_at_its_full_size(self, guest, commits):
        guest.start(f"{commits} scanout {PATTERN}")
        guest.expect(first := rendered(PATTERN, guest.size))
        for size in (1920, 1080), (0, 0), (1024, 768), (1920, 1080):
            plug_and_settle(guest, size)
            if size[0]:
                guest.expect(rendered(PATTERN, size), **SECOND)
            guest.expect_steady(first, 0.05)

    def test_a_plug_while_another_terminal_is_in_front(self, guest):
        guest.start_showing()
        guest.check("chvt 1")
        plug_and_settle(guest, (640, 480))
        guest.check("chvt 7")
        guest.expect(rendered(PATTERN, (640, 480)), **SECOND)

    def test_hotplug(self, guest):
        program = guest.start_showing()

        def one_round(number):
            size = (640, 480) if number % 2 else (800, 600)
            plug_and_settle(guest, (0, 0))
            guest.plug(size)
            guest.expect(rendered(PATTERN, size), **SECOND)
        soak(program, one_round)
        guest.expect_steady(rendered(PATTERN, guest.size), 0.05)


def plug_and_settle(guest, size):
    """Returns once the kernel knows. It is asked to look, since it may have no other reason to."""
    guest.plug(size)
    look = "cd /sys/class/drm/card0-Virtual-2; echo detect >status; cat status modes"
    wanted = "connected\n%dx%d\n" % size if size[0] else "disconnected\n"
    eventually(lambda: guest.check(look).startswith(wanted), lambda: guest.check(look))
