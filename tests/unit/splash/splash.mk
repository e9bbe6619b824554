# SPDX-License-Identifier: MIT

$(BUILD)/tests/unit/splash/states_test: $(BUILD)/obj/cli/splash/states.o
