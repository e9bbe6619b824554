/* SPDX-License-Identifier: MIT */
/* The logo in ACPI's boot graphics table (BGRT), kept just where the firmware put it. */
#ifndef CLI_SPLASH_FIRMWARE_H
#define CLI_SPLASH_FIRMWARE_H

#include "cli/splash/status.h"

/* The display must have an output. */
void firmware_place_logo(struct status *status);

#endif
