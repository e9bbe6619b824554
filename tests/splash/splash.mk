# SPDX-License-Identifier: MIT

$(BUILD)/tests/splash/states_test: $(BUILD)/obj/cli/splash/states.o
