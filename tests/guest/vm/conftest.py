# SPDX-License-Identifier: MIT
"""Booting is the cost, so a guest serves every test of its module."""

import os

import pytest

pytest.register_assert_rewrite("guest")


@pytest.fixture
def guest(booted):
    """The module's `booted` guest, tidied after each test."""
    yield booted
    booted.tidy()


# A quick run shares the two out between the kernels.
ON_NEWER_KERNEL = os.environ.get("SCANOUT_VM_KERNEL") != "6.1"


@pytest.fixture(params=[
    pytest.param("SCANOUT_LEGACY=0", id="atomic",
                 marks=[pytest.mark.thorough] * (not ON_NEWER_KERNEL)),
    pytest.param("SCANOUT_LEGACY=1", id="legacy", marks=[pytest.mark.thorough] * ON_NEWER_KERNEL)])
def commits(request):
    return request.param
