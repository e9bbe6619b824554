# SPDX-License-Identifier: MIT

$(BUILD)/obj/text/built_in.o tidy/text/built_in.c: FILE_CFLAGS = -DFONT_FILE='"$(FONT)"'
$(BUILD)/obj/text/built_in.o: $(BUILD)/font

# Changes when FONT does, or the file that it names.
$(BUILD)/font: FORCE | $(BUILD)/flags
	@test -f '$(FONT)' || { echo 'No font to build in$(if $(FONT), at $(FONT)).' \
		'Run `make setup`, or give FONT=FILE or WITH_TEXT=0.' >&2; exit 1; }
	@sum=$$(cksum <'$(FONT)'); test "$$sum" = "$$(cat $@ 2>/dev/null)" || echo "$$sum" >$@
