# SPDX-License-Identifier: MIT

$(BUILD)/tests/unit/scene/chromaticity_test: $(BUILD)/obj/tests/unit/raster/sample.o
$(BUILD)/tests/unit/scene/threads_test: TEST_LDFLAGS = -pthread
