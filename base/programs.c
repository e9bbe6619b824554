// SPDX-License-Identifier: MIT
/*
 * The folders of the helper programs, as the Makefile defines them.
 *
 * The paths are compiled twice: for the build's own folder, and for what is installed.
 */
#include "base/programs.h"

const char converter_folder[] = CONVERTER_FOLDER;
const char window_folder[] = WINDOW_FOLDER;
