// SPDX-License-Identifier: MIT
/* Any bytes in a pipe, in pieces of any size, give documents whose variables a scene takes. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <scanout/scene.h>

#include "base/util.h"
#include "cli/common/document_reader.h"
#include "tests/fuzz/fuzz.h"

static void check(const struct document *document)
{
	struct scanout_scene *scene = scanout_scene_create(NULL, NULL, NULL);
	const char **list = document_variables(document, NULL);

	for (const char **each = list; *each; each++) {
		char *name = strndup(*each, strcspn(*each, "="));
		const char *equals = strchr(*each, '=');

		if (!scanout_scene_set(scene, name, equals ? equals + 1 : "", NULL))
			abort();
		free(name);
	}
	free(list);
	scanout_scene_destroy(scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct document_reader *reader = document_reader_create("pipe", NULL);
	struct document all = { 0 }, document;
	struct scanout_error error;
	int ends[2];

	if (!reader || pipe(ends))
		abort();
	for (size_t at = 0, piece; !document_reader_has_ended(reader); at += piece) {
		piece = MIN(size - at, size % 64 + 1);
		if (piece ? write(ends[1], data + at, piece) < 0 : close(ends[1]))
			abort();
		document_reader_read(reader, ends[0]);
		for (enum document_status status;
		     (status = document_reader_take(reader, &document, &error));)
			if (status == DOCUMENT_GOOD ? !document_merge(&all, &document, &error)
						    : !error.line)
				abort();
	}
	check(&all);
	document_finish(&all);
	document_reader_destroy(reader);
	close(ends[0]);
	return 0;
}
