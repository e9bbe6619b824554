# SPDX-License-Identifier: MIT
"""The packages for Buildroot and Yocto keep up with the licence and the optional parts."""
import hashlib
import re

from command import ROOT

BUILDROOT = ROOT / "packaging/buildroot/package/scanout"
RECIPE = (ROOT / "packaging/yocto/recipes-graphics/scanout/scanout.bb").read_text()


def words_of(variable, makefile):
    return set(re.search(rf"^{variable} :?= (.*)", makefile.read_text(), re.M)[1].split())


def test_the_licences_hashes():
    licence = (ROOT / "LICENSE").read_bytes()
    assert hashlib.sha256(licence).hexdigest() in (BUILDROOT / "scanout.hash").read_text()
    assert hashlib.md5(licence).hexdigest() in RECIPE


def test_every_optional_part_has_an_option():
    parts = words_of("OPTIONAL", ROOT / "Makefile")
    parts.remove("WINDOW")  # A board has no desktop.
    assert "WITH_WINDOW=0" in RECIPE and "WITH_WINDOW=0" in (BUILDROOT / "scanout.mk").read_text()
    assert set(re.findall(r'^PACKAGECONFIG\[\w+\] = "WITH_(\w+)=1', RECIPE, re.M)) == parts
    parts.remove("SYSTEMD")  # It follows the choice of init.
    assert words_of("SCANOUT_PARTS", BUILDROOT / "scanout.mk") == parts
    assert set(re.findall(r"^config BR2_PACKAGE_SCANOUT_(\w+)\n\tbool \"",
                          (BUILDROOT / "Config.in").read_text(), re.M)) == parts
