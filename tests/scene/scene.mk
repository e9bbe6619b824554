# SPDX-License-Identifier: MIT

$(BUILD)/tests/scene/chromaticity_test: $(BUILD)/obj/tests/raster/sample.o
$(BUILD)/tests/scene/threads_test: TEST_LDFLAGS = -pthread
