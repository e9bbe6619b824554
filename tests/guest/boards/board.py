# SPDX-License-Identifier: MIT
"""Guests with the kernels from fetch-systems: ARM machines, and a PC with more drivers."""

import functools
import shutil
import subprocess
from pathlib import Path

from guest import BUILD, CARDS, Guest, arm_command, make_system, pc_programs
from vm import Kernel, Machine

SYSTEMS = BUILD / "boards/systems"
VIRTIO = "virtio_pci virtio-gpu"
PL111 = "i2c-versatile sii902x pl111_drm"
MOTHERBOARD = "/bus@40000000/motherboard-bus@40000000"
# QEMU's virt has one UART of its own.
ON_VIRT = "ttyAMA0", "ttyS0", "-device pci-serial,chardev=shell"
MACHINES = {
    "arm64": Machine("qemu-system-aarch64 -M virt -cpu cortex-a53", *ON_VIRT),
    "armhf": Machine("qemu-system-arm -M virt,highmem=off -cpu cortex-a15", *ON_VIRT),
    "no-neon": Machine("qemu-system-arm -M virt,highmem=off -cpu cortex-a15,neon=off", *ON_VIRT),
    "vexpress": Machine("qemu-system-arm -M vexpress-a9 -audiodev none,id=mute "
                        "-global pl041.audiodev=mute", "ttyAMA0", "ttyAMA1"),
}


def kernel(architecture):
    root = SYSTEMS / architecture
    return Kernel(root, next((root / "lib/modules").iterdir()).name)


def arm_system(architecture, modules, machine):
    files = {"bin/busybox": SYSTEMS / architecture / "bin/busybox", **arm_command(architecture)}
    return make_system(kernel(architecture), modules, files, machine=machine)


class Virt(Guest):
    cards = {"gpu": ("virtio-gpu-pci,id=gpu", VIRTIO, (1280, 800))}

    def __init__(self, name):
        super().__init__(name, "gpu", machine=MACHINES[name])

    def system(self, name):
        return arm_system("arm64" if name == "arm64" else "armhf", VIRTIO, MACHINES[name])


class Vexpress(Guest):
    """The Versatile Express: a PL111 behind an HDMI bridge. It has only the `modules` named."""

    def __init__(self, *, modules=PL111, pool=None, append=""):
        self.cards = {"pl111": (None, modules, (1024, 768))}
        super().__init__("armhf", "pl111", machine=MACHINES["vexpress"], append=append,
                         qemu_args=["-dtb", self._device_tree(pool)])

    def system(self, architecture):
        return arm_system(architecture, self.modules, MACHINES["vexpress"])

    def screenshot(self):
        return super().screenshot(device=None)

    @staticmethod
    def _device_tree(pool):
        """With `pool`, the card has only that many bytes. The kernel takes no cma= below 8 MiB."""
        tree = Path("board.dtb").resolve()
        shutil.copy(next(SYSTEMS.glob("armhf/usr/lib/*/vexpress-v2p-ca9.dtb")), tree)

        def run(tool, *arguments):
            return subprocess.check_output([tool, tree, *arguments], text=True).strip()
        # The bridge has two inputs, and with both of them neither controller makes a card.
        run("fdtput", "-r", f"{MOTHERBOARD}/iofpga@7,00000000/i2c@16000/dvi-transmitter@39/"
                            "ports/port@1")
        if pool:
            memory = "/reserved-memory/vram@4c000000"
            run("fdtput", "-tx", memory, "reg", "4c000000", f"{pool:x}")
            run("fdtput", "/clcd@10020000", "memory-region", run("fdtget", memory, "phandle"))
        return tree


class Pc(Guest):
    """It starts with no display driver."""

    cards = {"bochs": CARDS["bochs"], "none": (None, "", (1024, 768))}

    def __init__(self, card, append):
        super().__init__("amd64", card, load=False, append=append)

    @staticmethod
    @functools.cache
    def system(architecture):
        return make_system(kernel(architecture), "bochs vkms simpledrm firmware_fb",
                           binaries=pc_programs())
