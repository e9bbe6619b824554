# SPDX-License-Identifier: MIT
# The model test runs the whole command, with these calls going to its simulated machine.

SIMULATED_CALLS := clock_gettime timerfd_create timerfd_settime poll nanosleep pthread_create \
	inotify_add_watch open64 opendir stat64 fstat64 access pread64 \
	malloc calloc realloc strdup pnm_load posix_spawn scanout_output_present

$(BUILD)/tests/unit/viewer/model_test: $(VERB_OBJECTS)
$(BUILD)/tests/unit/viewer/model_test: TEST_LDFLAGS = $(call wrap,$(SIMULATED_CALLS))
$(BUILD)/tests/unit/viewer/model_test: CUNIT_LIBS += $(COMMAND_LIBS)

.PHONY: test-model

test-model: $(BUILD)/tests/unit/viewer/model_test ## the slideshow's model test, for 10,000 sequences
	$(Q)SCANOUT_TEST_SEQUENCES=10000 $<
