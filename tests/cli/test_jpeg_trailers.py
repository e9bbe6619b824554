# SPDX-License-Identifier: MIT
"""JPEGs of several scans that have a maker's data in place of their end marker."""
import re
import subprocess
from pathlib import Path

import pytest
from command import difference
from reading import CORRUPT, read, refused
from samples import encode, noise

PLAIN = encode(noise("RGB", 192, 128), "JPEG")
SAMSUNG = b"\0\0\x01\x0aImage_UTC_Data1500000000000SEFH\xff\xe1\x7f\0\0\0SEFT"
KINDS = ["-progressive", "-progressive -restart 1", "-progressive -grayscale", "-scans scans",
         "-arithmetic", "-arithmetic -progressive", "-arithmetic -scans scans"]


def recoded(options):
    """jpegtran keeps the coefficients, and so the pixels."""
    Path("scans").write_text("0; 1; 2;")
    return subprocess.check_output(["jpegtran", *options.split()], input=PLAIN)


@pytest.mark.parametrize("options", KINDS)
def test_it_is_whole_once_its_last_scan_is(options):
    data = recoded(options)
    for trailer in SAMSUNG, SAMSUNG[:20] + b"\xff\x02\xff\xc0\0\2", SAMSUNG[:20] + PLAIN:
        assert difference(read(data[:-2] + trailer), read(data)) == 0


@pytest.mark.parametrize("options", KINDS)
def test_it_is_cut_off_before_that(options):
    data = recoded(options)
    last = [found.start() for found in re.finditer(b"\xff\xda", data)][-1]
    for end in last, (last + len(data)) // 2:
        refused(data[:end] + SAMSUNG, CORRUPT)
    refused(data[:-40] + bytes(4000), CORRUPT)
