# SPDX-License-Identifier: MIT

.PHONY: test-release test-clang test-smallest test-embedded test-abi test-fresh record-abi

# Nothing of the building machine belongs in the record.
ABI := abidw --suppressions tests/release/opaque.suppress --exported-interfaces-only \
	--no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --no-parameter-names \
	--type-id-style hash
RECORDED_ABI := tests/release/libscanout.abi

test-release: all deb test-clang test-smallest test-embedded test-abi ## what a release has to keep true
	$(Q)PYTHONPATH=tests/cli $(PYTEST) tests/release

test-fresh: deb dist ## from git, the tarball and the packages, in new Debian roots; it needs root
	$(Q)tests/release/fresh $(BUILD)

test-clang: | $(AFTER_SETUP)
	$(Q)$(MAKE) all examples BUILD=$(BUILD)/clang CC=clang WERROR=1

test-smallest: | $(AFTER_SETUP)
	$(Q)$(MAKE) all BUILD=$(BUILD)/smallest $(OPTIONAL:%=WITH_%=0) WERROR=1

# As a small board's system is built. musl 1.2.5 has no GNU basename(), so a call must not link.
EMBEDDED := $(abspath $(BUILD))/embedded

test-embedded: | $(AFTER_SETUP)
	$(Q)CC=musl-gcc CFLAGS=-O0 tests/unit/cross/build-libraries $(EMBEDDED)/libraries \
		libdrm zlib libpng1.6
	$(Q)rm -rf $(EMBEDDED)/root
	$(Q)$(MAKE) install BUILD=$(BUILD)/embedded DESTDIR=$(EMBEDDED)/root PREFIX=/usr MAN_PAGES= \
		CC=musl-gcc CFLAGS='-O0 -flto=auto' LDFLAGS=-static $(call only,PNG) WERROR=1 \
		CPPFLAGS='-isystem $(EMBEDDED)/libraries/include -Dbasename=no_gnu_basename' \
		PKG_CONFIG=$(EMBEDDED)/libraries/pkg-config

$(BUILD)/libscanout.abi: $(BUILD)/$(SONAME)
	$(Q)$(ABI) $< >$@

# The record is of x86-64.
test-abi: $(BUILD)/libscanout.abi
	$(Q)$(if $(call targets,__x86_64__),abidiff --no-added-syms $(RECORDED_ABI) $<)

# A struct that has grown into its `reserved` shows here too. Check that its size is as it was.
record-abi: $(BUILD)/libscanout.abi ## add what is new to the recorded ABI
	-$(Q)abidiff $(RECORDED_ABI) $<
	$(Q)cp $(BUILD)/libscanout.abi $(RECORDED_ABI)
