# SPDX-License-Identifier: MIT

.PHONY: docs-images

docs-images: $(BUILD)/scanout ## render the pictures in docs/images again
	$(Q)$(MAKE) install PREFIX=$(abspath $(BUILD))/for-docs
	$(Q)$(PYTHON) -B tests/release/pages.py $(BUILD)/for-docs
	$(Q)for theme in logo ring throbber; do $< splash systemd/themes/$$theme.scene --time 1 \
		--size 480x270 --set progress=60 --set message=Starting -o docs/images/theme-$$theme.png; done
	$(Q)for name in departures weather thermostat; do $< draw examples/$$name.scene \
		--data examples/$$name.json --set now=14:02 --size 640x360 -o docs/images/$$name.jpg; done
	$(Q)$< splash --size 640x360 --set progress=60 --set message=Starting -o docs/images/splash.png
	$(Q)sed -n '/^```scene/,/^```$$/{//!p}; /^```$$/q' docs/shapes.md | $< draw - --size 640x360 \
		--set degrees=250 --set progress=60 --set 'load=1 3 2 5 4 7 5 6' -o docs/images/shapes.png
