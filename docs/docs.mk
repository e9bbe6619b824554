# SPDX-License-Identifier: MIT

.PHONY: docs-images

docs-images: $(BUILD)/scanout ## render the pictures in docs/images again
	$(Q)$< draw examples/demo.scene --size 1120x630 -o docs/images/demo.jpg
	$(Q)$< draw examples/status.scene --size 800x450 -o docs/images/status.png
	$(Q)$< splash --size 640x360 --set progress=60 --set message=Starting -o docs/images/splash.png
	$(Q)sed -n '/^```scene/,/^```$$/{//!p}' docs/shapes.md | $< draw - --size 640x360 \
		--set degrees=250 --set progress=60 --set 'load=1 3 2 5 4 7 5 6' -o docs/images/shapes.png
