# SPDX-License-Identifier: MIT

$(BUILD)/tests/unit/raster/figure_test: TEST_LDFLAGS = $(call wrap,realloc reallocarray)
