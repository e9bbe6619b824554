/* SPDX-License-Identifier: MIT */
/* File stamps, which identify a file and its version. */
#ifndef BASE_STAMP_H
#define BASE_STAMP_H

#include <string.h>
#include <sys/types.h>

#include <scanout/base.h>

/*
 * A stamp changes whenever its file does, and is all zero for a file that cannot be found. It has
 * no padding, so it can be part of a key.
 */
struct stamp {
	int64_t device, inode, size, seconds, nanoseconds;
	/* Nonzero if the other fields may miss a change, so that the file is read once more. */
	int64_t uncertainty;
};

static inline bool stamp_equal(const struct stamp *a, const struct stamp *b)
{
	return !memcmp(a, b, sizeof(*a));
}

/*
 * Returns the file's type, such as S_IFREG, or 0 with errno set. May wait for one tick of the
 * kernel's clock, so that any later write changes the stamp.
 */
mode_t stamp_take(struct stamp *stamp, const char *path);

/* Call after reading the file. If the file changed meanwhile, the stamp will match no other. */
void stamp_confirm(struct stamp *stamp, const char *path);

/*
 * Whether the file looks like a copy that was given its full length first: it has changed lately,
 * and has a hole or ends in zeros. A picture that ends in black looks the same, so unless
 * `is_wary`, only a file that some program has open for writing counts.
 */
bool stamp_is_unsettled(const struct stamp *stamp, const char *path, bool is_wary);

/* Whether both paths lead to one regular file, by whatever names and links. */
bool is_same_file(const char *a, const char *b);

/* Fails if `path` leads to `output`, which may be NULL, since writing that would lose an input. */
bool check_is_not_output(const char *path, const char *output, struct scanout_error *error);

#endif
