// SPDX-License-Identifier: MIT
#include "loaders/save.h"

bool ppm_save(struct save *save)
{
	fprintf(save->file, "P6\n%d %d\n255\n", save->width, save->height);
	for (int y = 0; y < save->height && !ferror(save->file); y++)
		fwrite(save_row(save, y, false), 3, (size_t)save->width, save->file);
	return true;
}
