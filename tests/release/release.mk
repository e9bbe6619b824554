# SPDX-License-Identifier: MIT

.PHONY: test-release test-clang test-smallest test-embedded compile-for-musl test-abi test-fresh record-abi

# Nothing of the building machine belongs in the record.
ABI := abidw --suppressions tests/release/opaque.suppress --exported-interfaces-only \
	--no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --no-parameter-names \
	--type-id-style hash
RECORDED_ABI := tests/release/libscanout.abi

test-release: test-embedded compile-for-musl
test-release: all deb test-clang test-smallest test-abi ## what a release has to keep true
	$(Q)PYTHONPATH=tests/cli $(PYTEST) tests/release

test-fresh: deb dist ## from git, the tarball and the packages, in new Debian roots; it needs root
	$(Q)tests/release/fresh $(BUILD) $(PYTHON)

test-clang: | $(AFTER_SETUP)
	$(Q)$(MAKE) all examples BUILD=$(BUILD)/clang CC=clang WERROR=1

test-smallest: | $(AFTER_SETUP)
	$(Q)$(MAKE) all BUILD=$(BUILD)/smallest $(OPTIONAL:%=WITH_%=0) WERROR=1

# As a small board's system is built. musl 1.2.5 has no GNU basename(), so a call must not link.
EMBEDDED := $(abspath $(BUILD))/embedded

test-embedded: | $(AFTER_SETUP)
	$(Q)rm -rf $(EMBEDDED)/root
	$(Q)$(MAKE) install BUILD=$(BUILD)/embedded DESTDIR=$(EMBEDDED)/root PREFIX=/usr MAN_PAGES= \
		CFLAGS='-O0 -flto=auto' LDFLAGS=-static CPPFLAGS=-Dbasename=no_gnu_basename \
		$(call only,PNG) WERROR=1

# Compiling needs only the headers of the kernel and the libraries, and Debian's serve.
compile-for-musl: | $(AFTER_SETUP)
	$(Q)$(MAKE) $(patsubst $(BUILD)/%,$(BUILD)/musl-objects/%,$(COMMAND_OBJECTS)) \
		$(BUILD)/musl-objects/libscanout.a BUILD=$(BUILD)/musl-objects CC=musl-gcc CFLAGS=-O0 \
		CPPFLAGS='-idirafter /usr/include -idirafter /usr/include/$(shell $(CC) -dumpmachine)' \
		$(call only,JPEG PNG GIF) WERROR=1

$(BUILD)/libscanout.abi: $(BUILD)/$(SONAME)
	$(Q)$(ABI) $< >$@

# The record is of x86-64.
test-abi: $(BUILD)/libscanout.abi
	$(Q)$(if $(call targets,__x86_64__),abidiff --no-added-syms $(RECORDED_ABI) $<)

# A struct that has grown into its `reserved` shows here too. Check that its size is as it was.
record-abi: $(BUILD)/libscanout.abi ## add what is new to the recorded ABI
	-$(Q)abidiff $(RECORDED_ABI) $<
	$(Q)cp $(BUILD)/libscanout.abi $(RECORDED_ABI)
