// SPDX-License-Identifier: MIT
/* This is compiled twice: for the programs in the build's own folder, and for those installed. */
#include "loaders/child.h"

const char converter_folder[] = CONVERTER_FOLDER;
