# SPDX-License-Identifier: MIT
import pytest

pytest.register_assert_rewrite("guest", "board")


@pytest.fixture
def guest(booted):
    """The module's `booted` guest, tidied after each test."""
    yield booted
    booted.tidy()


@pytest.fixture(params=["SCANOUT_LEGACY=0", "SCANOUT_LEGACY=1"], ids=["atomic", "legacy"])
def commits(request):
    return request.param
