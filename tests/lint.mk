# SPDX-License-Identifier: MIT

source_files = $(shell find . \( -name .git -o -name 'build*' \) -prune -o -type f $(1) -printf '%P\n')
C_FILES = $(call source_files,-name '*.[ch]')
SHELL_FILES = $(shell grep -lE '^#!/(usr/)?bin/(env )?(ba)?sh' $(call source_files,! -name '*.md')) \
	$(call source_files,-name '*.bash')

.PHONY: format lint lint-format lint-scripts lint-includes

format: ## lay out the C files with clang-format
	$(Q)clang-format -i $(C_FILES)

lint: lint-format lint-scripts lint-includes ## clang-format, clang-tidy, shellcheck, flake8, includes
lint: $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))

lint-format: | $(AFTER_SETUP)
	$(Q)clang-format --dry-run --Werror $(C_FILES)

lint-scripts: | $(AFTER_SETUP)
	$(Q)shellcheck $(SHELL_FILES)
	$(Q)$(PYTHON) -m flake8 --max-line-length 100 tests

lint-includes:
	$(Q)scripts/check-includes

# `make tidy/raster/line.c` checks one file.
tidy/%: FORCE | $(AFTER_SETUP)
	$(Q)output=$$(clang-tidy --quiet $* -- $(PREPROCESS) $(WARNINGS) $(FILE_CFLAGS) 2>&1) || \
		{ echo "$$output"; exit 1; }
