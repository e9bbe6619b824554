# SPDX-License-Identifier: MIT
# The suites read files from independent encoders, which make_files.py writes.

PICTURE_FILES := $(abspath $(BUILD))/tests/unit/loaders/files

$(BUILD)/obj/tests/unit/loaders/files.o tidy/tests/unit/loaders/files.c: \
	FILE_CFLAGS = -DPICTURE_FILES='"$(PICTURE_FILES)"'
$(BUILD)/obj/tests/unit/loaders/files.o: | $(PICTURE_FILES)/made
$(BUILD)/tests/unit/loaders/faults_test: TEST_LDFLAGS = -pthread -Wl,--wrap=fdopen
$(BUILD)/tests/unit/loaders/libjpeg_test: TEST_LDFLAGS = \
	-Wl,--wrap=jpeg_calc_output_dimensions,--wrap=jpeg_start_decompress,--wrap=jpeg_read_scanlines

$(PICTURE_FILES)/made: tests/unit/loaders/make_files.py tests/cli/samples.py | $(AFTER_SETUP)
	$(call step,GEN)
	$(Q)SCANOUT_BUILD=$(abspath $(BUILD)) $(PYTHON) -B $< $(@D)
	$(Q)touch $@
