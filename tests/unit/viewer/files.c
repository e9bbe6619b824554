// SPDX-License-Identifier: MIT
#include "tests/unit/viewer/files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/unit/support/test.h"
#include "tests/unit/viewer/machine.h"

#define HEADER	   "P6 2 2 255\n"
#define WHOLE_SIZE (sizeof(HEADER) - 1 + 12)

static uint32_t last_color;

/* The text lasts until the next call but one. */
static const char *path_in(const char *folder, int number)
{
	static char paths[2][32];
	static size_t turn;
	char *path = paths[turn++ % 2];

	snprintf(path, sizeof(*paths), "%s/%d.ppm", folder, number);
	return path;
}

/* A change that fails, as when its folder has gone, is one more thing that can happen. */
static void note(const char *what, const char *path, int result)
{
	fprintf(stderr, "%8jd  %s %s%s\n", (intmax_t)machine.now, what, path,
		result ? " (failed)" : "");
}

static void write_file(const char *path, const void *bytes, size_t size)
{
	FILE *file = fopen(path, "w");

	if (file) {
		fwrite(bytes, 1, size, file);
		fclose(file);
		machine_touch(path);
	}
	note("write", path, !file);
}

static size_t read_file(const char *path, char *bytes, size_t size)
{
	FILE *file = fopen(path, "r");
	size_t got = file ? fread(bytes, 1, size - 1, file) : 0;

	if (file)
		fclose(file);
	bytes[got] = '\0';
	return got;
}

static void write_picture(const char *path)
{
	char bytes[WHOLE_SIZE + 1] = HEADER;

	last_color++;
	for (size_t i = 0; i < 12; i++)
		bytes[strlen(HEADER) + i] = (char)(last_color >> (16 - i % 3 * 8));
	write_file(path, bytes, WHOLE_SIZE);
}

static void write_list(int bits)
{
	char text[PICTURES * 16] = "";

	for (int i = 0; i < PICTURES; i++)
		if (bits >> i & 1)
			sprintf(strchr(text, '\0'), "%s\n", path_in("share", i));
	write_file("settings/list", text, strlen(text));
}

static void write_scene(int number)
{
	char text[64];

	snprintf(text, sizeof(text), "image /proc/self/cwd/%s 0 0\n", path_in("share", number));
	write_file("settings/scene", text, strlen(text));
	snprintf(text, sizeof(text), "image ${picture.path} 0 0 # %d\n", number);
	write_file("settings/frame", text, strlen(text));
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *place)
{
	(void)status, (void)type, (void)place;
	return remove(path);
}

static void remove_tree(const char *path)
{
	note("remove", path, nftw(path, remove_one, 4, FTW_DEPTH | FTW_PHYS));
}

/* A link that is aimed elsewhere sends no event to one who watches through it, just as a mount. */
static void mount_on_share(const char *volume)
{
	note("mount", volume, symlink(volume, "new") || rename("new", "share"));
}

static const char *const volumes[] = { "first", "second", "empty", "nowhere" };

void files_create(void)
{
	mkdir("empty", 0700);
	mkdir("links", 0700);
	mkdir("local", 0700);
	mkdir("settings", 0700);
	for (int i = 0; i < 2 * PICTURES; i++) {
		mkdir(volumes[i / PICTURES], 0700);
		write_picture(path_in(volumes[i / PICTURES], i % PICTURES));
	}
	for (int i = 0; i < PICTURES; i++)
		note("link", "", symlink(path_in("../share", i), path_in("links", i)));
	mount_on_share(volumes[0]);
	write_list(-1);
	write_scene(0);
}

uint32_t files_renew_local(void)
{
	write_picture("local/only.ppm");
	return last_color;
}

void files_remove(void)
{
	remove_tree(".");
}

static void disturb_picture(const char *path)
{
	switch (random_int(0, 7)) {
	case 0:
		/* Cut in its pixels, a named picture would be shown as far as it goes. */
		write_file(path, HEADER, (size_t)random_int(0, 6));
		break;
	case 1:
		write_file(path, "<html>not found</html>", 22);
		break;
	case 2:
		remove_tree(path);
		break;
	case 3:
		write_picture("share/.new");
		note("rename to", path, rename("share/.new", path));
		break;
	case 4:
		note("move", path, rename(path, path_in("share", random_int(0, PICTURES - 1))));
		break;
	default:
		write_picture(path);
	}
}

static void disturb_settings(void)
{
	static const char *const paths[] = { "settings/list", "settings/scene", "settings/frame" };
	const char *path = paths[random_int(0, ARRAY_SIZE(paths) - 1)];

	switch (random_int(0, 7)) {
	case 0:
		write_file(path, "", 0);
		break;
	case 1:
		write_file(path, "\xff\0", 2);
		break;
	case 2:
		remove_tree(random_int(0, 1) ? path : "settings");
		break;
	default:
		mkdir("settings", 0700);
		write_list(random_int(1, (1 << PICTURES) - 1));
		write_scene(random_int(0, PICTURES - 1));
	}
}

void files_disturb(void)
{
	const char *volume = volumes[random_int(0, 1)];
	int kind = random_int(0, 19);

	if (kind < 12)
		disturb_picture(path_in("share", kind < 4 ? 0 : kind % PICTURES));
	else if (kind < 15)
		disturb_settings();
	else if (kind < 17)
		mount_on_share(random_int(0, 1) ? volume : volumes[random_int(2, 3)]);
	else if (kind < 18)
		remove_tree(volume);
	else
		note("make", volume, mkdir(volume, 0700));
}

uint32_t files_last_color(void)
{
	return last_color;
}

uint32_t files_color(int number)
{
	char bytes[64];
	const uint8_t *pixel = (uint8_t *)bytes + strlen(HEADER);

	if (read_file(path_in("share", number), bytes, sizeof(bytes)) != WHOLE_SIZE ||
	    *bytes != 'P')
		return 0;
	return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

int files_listed(void)
{
	char text[PICTURES * 16];
	int bits = 0;

	read_file("settings/list", text, sizeof(text));
	for (int i = 0; i < PICTURES; i++)
		bits |= !!strstr(text, path_in("share", i)) << i;
	return bits ? bits : -1;
}

int files_in_scene(void)
{
	char text[64];
	const char *ending =
		read_file("settings/scene", text, sizeof(text)) ? strstr(text, ".ppm") : NULL;

	return ending ? ending[-1] - '0' : -1;
}
