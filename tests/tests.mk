# SPDX-License-Identifier: MIT
# Each tests/unit/ROOM/NAME_test.c is a CUnit program. The other C files of that folder are linked in.

TESTED ?= $(ROOMS) splash viewer
CLI_TESTS ?= tests/cli
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard $(TESTED:%=tests/unit/%/*_test.c)))
TEST_SUPPORT := $(call objects,tests/unit/support/*.c)
CUNIT_LIBS ?= $(call package_libs,cunit)
PYTEST = SCANOUT_BUILD=$(abspath $(BUILD)) SCANOUT_QUICK=$(QUICK) PYTHONDONTWRITEBYTECODE=1 \
	$(PYTHON) -m pytest $(if $(QUICK),-m 'not thorough')
# Only glibc has calls whose names end in 64.
wrap = $(patsubst %,-Wl$(comma)--wrap=%,$(if $(call targets,__GLIBC__),$(1),$(1:64=)))
comma := ,

.PHONY: test test-unit test-cli test-sanitized test-threads collect-slow-tests coverage

test: test-unit test-cli ## the CUnit suites and the command's tests; they need no display

test-unit: $(UNIT_TESTS:=.run)

test-cli: all examples
	$(Q)$(PYTEST) -n 2 $(CLI_TESTS)

SANITIZE := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
	-fasynchronous-unwind-tables

test-sanitized: ## `make test` again, under ASan and UBSan
	$(Q)$(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZE)'

# TSan cannot start under the wider address randomisation of newer kernels.
test-threads: ## the tests of all that has threads, under TSan
	$(Q)setarch -R $(MAKE) test BUILD=$(BUILD)/threads-sanitized TESTED='loaders scene player' \
		CFLAGS='-O1 -g -fsanitize=thread -fasynchronous-unwind-tables' \
		CLI_TESTS='$(patsubst %,tests/cli/test_%.py,control frame live plymouth recovery runner sign splash stream touch viewer) \
			tests/cli/test_pictures_large.py::test_threads_change_no_pixel' \
		TSAN_OPTIONS=halt_on_error=1:atexit_sleep_ms=0

# CI has no time to run these, but can see that they still load.
collect-slow-tests:
	$(Q)PYTHONPATH=tests/guest/vm $(PYTEST) --collect-only -q tests/guest/boards tests/guest/musl
	$(Q)PYTHONPATH=tests/guest/vm:tests/guest/boot SCANOUT_BOOT=$(abspath $(SWITCHED)) \
		$(PYTEST) --collect-only -q tests/guest/plymouth

# A test of a limit on file size leaves no room for the counts, and gcov must not add to its message.
coverage: ## `make test` again, and how much of the library and the command it runs
	$(Q)rm -rf $(BUILD)/coverage
	$(Q)GCOV_ERROR_FILE=/dev/null \
		$(MAKE) test BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage -fprofile-update=atomic'
	$(Q)gcovr --root . $(ROOMS:%=--filter %/) --filter cli/ --fail-under-line 80 $(BUILD)/coverage

$(BUILD)/tests/%.run: $(BUILD)/tests/% FORCE
	$(Q)$<

define room_tests
$(BUILD)/tests/unit/$(1)/%_test: $(BUILD)/obj/tests/unit/$(1)/%_test.o $(TEST_SUPPORT) $(LIBRARY_OBJECTS) \
		$(filter-out %_test.o,$(call objects,tests/unit/$(1)/*.c))
	$$(call step,LD)
	$(Q)$$(LINK) $$(TEST_LDFLAGS) -o $$@ $$^ $$(CUNIT_LIBS) $$(LIBS)
endef
$(foreach room,$(TESTED),$(eval $(call room_tests,$(room))))
