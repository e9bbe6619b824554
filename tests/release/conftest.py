# SPDX-License-Identifier: MIT
import subprocess

import pytest
from command import BUILD, ROOT


@pytest.fixture(scope="session")
def make():
    def run(target, **variables):
        # The same spelling of BUILD as the build had, or make would not know what is up to date.
        build = BUILD.relative_to(ROOT) if BUILD.is_relative_to(ROOT) else BUILD
        subprocess.run(["make", "-j1", "-C", ROOT, f"BUILD={build}", target,
                        *(f"{name}={value}" for name, value in variables.items())], check=True)
    return run


@pytest.fixture(scope="session")
def prefix(make, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    make("install", PREFIX=folder)
    return folder
