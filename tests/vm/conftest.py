# SPDX-License-Identifier: MIT
"""Booting is the cost, so a guest serves every test of its module."""

import pytest

pytest.register_assert_rewrite("guest")


@pytest.fixture
def guest(booted):
    """The module's `booted` guest, tidied after each test."""
    yield booted
    booted.tidy()


@pytest.fixture(params=["SCANOUT_LEGACY=0", "SCANOUT_LEGACY=1"], ids=["atomic", "legacy"])
def commits(request):
    return request.param
