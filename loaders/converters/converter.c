// SPDX-License-Identifier: MIT
#include "loaders/converters/converter.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/util.h"

/* The libraries' own data and their threads' stacks come on top of what the picture may take. */
#define OWN_BYTES (128 << 20)

static void send_bytes(const void *bytes, size_t size)
{
	if (size && !fwrite(bytes, size, 1, stdout))
		_exit(EXIT_FAILURE);
}

static void send_code(int32_t code)
{
	send_bytes(&code, sizeof(code));
}

void give_up(enum scanout_error_code code, const char *cause)
{
	send_code((int32_t)code);
	fputs(cause, stdout);
	fflush(stdout);
	_exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
	void *block = calloc(MAX(count, 1), size);

	if (!block)
		give_up(SCANOUT_ERROR_LIMIT, "");
	return block;
}

void *read_file(size_t *size)
{
	struct stat status;
	void *bytes;

	if (fstat(STDIN_FILENO, &status))
		give_up(SCANOUT_ERROR_SYSTEM, "cannot read the file");
	*size = (size_t)MIN(status.st_size, PTRDIFF_MAX);
	bytes = allocate(*size + 1, 1);
	*size = fread(bytes, 1, *size, stdin);
	if (ferror(stdin))
		give_up(SCANOUT_ERROR_SYSTEM, "cannot read the file");
	return bytes;
}

struct wire_request send_facts(struct wire_facts facts, const void *exif, const void *profile)
{
	struct wire_request request;

	send_code(SCANOUT_OK);
	send_bytes(&facts, sizeof(facts));
	send_bytes(exif, facts.exif_size);
	send_bytes(profile, facts.profile_size);
	if (fflush(stdout) || read(STDOUT_FILENO, &request, sizeof(request)) != sizeof(request))
		_exit(EXIT_SUCCESS);
	return request;
}

void send_row(const uint32_t *row, size_t width)
{
	send_code(SCANOUT_OK);
	send_bytes(row, width * sizeof(*row));
}

static void lower_limit(unsigned resource, unsigned long long most)
{
	struct rlimit limit;

	getrlimit(resource, &limit);
	limit.rlim_cur = limit.rlim_max = MIN(limit.rlim_cur, most);
	setrlimit(resource, &limit);
}

int main(int argc, char **argv)
{
	static char buffer[1 << 16];

	if (argc != 2 || isatty(STDOUT_FILENO)) {
		fputs("This is a part of scanout; use 'scanout show FILE -o FILE.png'.\n", stderr);
		return EXIT_FAILURE;
	}
	closefrom(STDERR_FILENO + 1);
	lower_limit(RLIMIT_DATA, MIN(strtoull(argv[1], NULL, 10), INT64_MAX) + OWN_BYTES);
	lower_limit(RLIMIT_CORE, 0);
	setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
	lseek(STDIN_FILENO, 0, SEEK_SET);
	convert();
	fflush(stdout);
	_exit(EXIT_SUCCESS);
}
