/* SPDX-License-Identifier: MIT */
/* What the kernel's command line says about a connector, and no property repeats. */
#ifndef DRM_KMS_ARGUMENTS_H
#define DRM_KMS_ARGUMENTS_H

#include <scanout/display.h>

/* Returns the rotation in video=NAME:...,rotate=DEGREES, which the kernel's console follows too. */
enum scanout_rotation arguments_rotation(const char *connector);

#endif
