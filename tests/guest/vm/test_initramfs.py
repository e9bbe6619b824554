# SPDX-License-Identifier: MIT
"""The modules that the initramfs hooks take, on made-up boards. ../boards has a real one."""

import os
import subprocess
from pathlib import Path

import pytest

from guest import TESTED, needs_kernel

pytestmark = needs_kernel("6.1")


class Sysfs:
    """A folder that is laid out as the kernel lays out /sys."""

    def __init__(self, root):
        self.root, self.phandles = root, 0

    def link(self, name, target):
        name, target = self.root / name, self.root / target
        for folder in name.parent, target:
            folder.mkdir(parents=True, exist_ok=True)
        if not name.is_symlink():
            name.symlink_to(os.path.relpath(target, name.parent))

    def device(self, path, module=None, *, bus="platform", node=None, suppliers=()):
        device, name = f"devices/{path}", Path(path).name
        self.link(f"{device}/subsystem", f"bus/{bus}")
        self.link(f"bus/{bus}/devices/{name}", device)
        if module:
            driver = f"bus/{bus}/drivers/{name}"
            self.link(f"{device}/driver", driver)
            self.link(f"{driver}/{name}", device)
            self.link(f"{driver}/module", f"module/{module}")
            self.link(f"module/{module}/drivers/{bus}:{name}", driver)
        if node:
            self.link(f"{device}/of_node", f"firmware/devicetree/base/{node}")
        for supplier in suppliers:
            link = f"devices/virtual/devlink/{Path(supplier).name}--{name}"
            self.link(f"{device}/supplier:{Path(supplier).name}", link)
            self.link(f"devices/{supplier}/consumer:{name}", link)
            self.link(f"{link}/supplier", f"devices/{supplier}")
            self.link(f"{link}/consumer", device)
        return path

    def card(self, device):
        self.link("class/drm/card0", f"devices/{device}/drm/card0")
        self.link(f"devices/{device}/drm/card0/device", f"devices/{device}")

    def refer(self, name, node):
        """Makes the property of this name point to that node."""
        self.phandles += 1
        for path in name, f"{node}/phandle":
            file = self.root / "firmware/devicetree/base" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(self.phandles.to_bytes(4, "big"))

    def connect(self, one, other):
        self.refer(f"{one}/endpoint/remote-endpoint", f"{other}/endpoint")
        self.refer(f"{other}/endpoint/remote-endpoint", f"{one}/endpoint")

    def modules(self):
        script = (TESTED / "systemd/splash-helper").read_text().replace("/sys/", f"{self.root}/")
        done = subprocess.run(["sh", "-c", script, "splash-helper", "modules"], text=True,
                              capture_output=True, check=True, timeout=60)
        assert done.stderr == ""
        return set(done.stdout.split())


@pytest.fixture
def sysfs(tmp_path):
    return Sysfs(tmp_path.resolve() / "sys")


def test_a_panel_behind_a_bridge(sysfs):
    add = sysfs.device
    add("soc", node="soc")
    add("soc/i2c", "i2c_rk3x", node="soc/i2c")
    add("soc/i2c/i2c-0/pmic", "rk8xx_i2c", bus="i2c")
    add("soc/i2c/i2c-0/pmic/cell", "rk808_regulator")
    power = add("soc/i2c/i2c-0/pmic/cell/regulator.3", bus="regulator")
    sysfs.card(add("display", "rockchipdrm", node="display"))
    add("soc/vop", "vop", node="soc/vop", suppliers=[add("soc/phy", "dphy")])
    add("soc/i2c/i2c-0/bridge", "sn65dsi86", bus="i2c", node="soc/i2c/bridge")
    add("panel", "panel_edp", node="panel", suppliers=[power])
    add("light", "pwm_bl", node="light", suppliers=[add("soc/pwm", "pwm_rockchip")])
    sysfs.refer("display/ports", "soc/vop/port")
    sysfs.connect("soc/vop/port", "soc/i2c/bridge/ports/port@0")
    sysfs.connect("soc/i2c/bridge/ports/port@1", "panel/port")
    sysfs.refer("panel/backlight", "light")

    # These share a bus and a regulator with the display, which does not need them.
    add("soc/i2c/i2c-0/camera", "imx219", bus="i2c", node="soc/i2c/camera", suppliers=[power])
    add("soc/isp", "rkisp1", node="soc/isp")
    sysfs.connect("soc/i2c/camera/port", "soc/isp/port")
    assert sysfs.modules() == set("rockchipdrm vop dphy sn65dsi86 i2c_rk3x panel_edp rk8xx_i2c "
                                  "rk808_regulator pwm_bl pwm_rockchip".split())


def test_components_that_no_link_leads_to(sysfs):
    add = sysfs.device
    sysfs.card(add("gpu", "vc4"))
    add("hdmi", "vc4", suppliers=[add("clock", "clk_bcm2711_dvp")])
    add("i2c", "i2c_brcmstb")
    sysfs.link("class/drm/card0-HDMI-A-1/ddc", "devices/" + add("i2c/i2c-20", bus="i2c"))
    add("dsi/dsi.0", "panel_ili9881c", bus="mipi-dsi")
    add("v3d", "v3d")
    assert sysfs.modules() == {"vc4", "clk_bcm2711_dvp", "i2c_brcmstb", "panel_ili9881c"}


def test_a_pc_has_only_its_card_and_the_cards_bus(sysfs):
    for slot, module in enumerate(["virtio_gpu", "virtio_net"]):
        sysfs.device(f"pci/{slot}", "virtio_pci", bus="pci")
        sysfs.device(f"pci/{slot}/virtio{slot}", module, bus="virtio")
    assert sysfs.modules() == set()
    sysfs.card("pci/0")
    assert sysfs.modules() == {"virtio_pci", "virtio_gpu"}
