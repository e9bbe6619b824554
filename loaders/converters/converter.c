// SPDX-License-Identifier: MIT
/* main() of every converter: resource limits, crash reports and the sending side of wire.h. */
#include "loaders/converters/converter.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/util.h"

/* The libraries' own data and their threads' stacks come on top of what the picture may take. */
#define OWN_BYTES (128 << 20)
/* A library that failed with less room than this may have been starting its threads. */
#define SPARE_BYTES (40 << 20)

static size_t memory_limit;
static bool has_lower_limit; /* The inherited RLIMIT_DATA is below ours. */

static void send_bytes(const void *bytes, size_t size)
{
	if (size && !fwrite(bytes, size, 1, stdout))
		_exit(EXIT_FAILURE);
}

static void send_code(int32_t code)
{
	send_bytes(&code, sizeof(code));
}

static void send_text(int32_t code, const char *line)
{
	char text[WIRE_TEXT_SIZE] = "";

	snprintf(text, sizeof(text), "%s", line);
	send_code(code);
	send_bytes(text, sizeof(text));
}

void send_warning(const char *line)
{
	send_text(WIRE_WARNING, line);
}

static _Noreturn void end_with(enum scanout_error_code code, const char *cause)
{
	send_text((int32_t)code, cause);
	fflush(stdout);
	_exit(EXIT_FAILURE);
}

/* RLIMIT_DATA does not count shared memory, so only the machine can refuse that. */
static bool is_starved(void)
{
	return has_lower_limit || mmap(NULL, memory_limit, PROT_READ | PROT_WRITE,
				       MAP_SHARED | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
}

void give_up_for_memory(void)
{
	end_with(is_starved() ? SCANOUT_ERROR_MEMORY : SCANOUT_ERROR_LIMIT, "");
}

void check_memory(uint64_t bytes)
{
	size_t size = (size_t)MIN(bytes + SPARE_BYTES, PTRDIFF_MAX);
	void *room = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (errno == ENOMEM)
		give_up_for_memory();
	munmap(room, size);
}

void give_up(enum scanout_error_code code, const char *cause)
{
	if (code == SCANOUT_ERROR_CORRUPT || code == SCANOUT_ERROR_UNSUPPORTED)
		check_memory(0);
	end_with(code, cause);
}

void give_up_on_library(const char *name, const char *version, const char *cause)
{
	char text[WIRE_TEXT_SIZE];

	snprintf(text, sizeof(text), "%s %s: %s", name, version, cause);
	give_up(SCANOUT_ERROR_UNSUPPORTED, text);
}

/* Many libraries abort when an allocation fails. A converter that ends in silence was killed. */
static void report_crash(int number, siginfo_t *signal, void *context)
{
	(void)context;
	if (signal->si_code == SI_USER)
		_exit(EXIT_FAILURE);
	if (number == SIGBUS && signal->si_code == BUS_ADRERR)
		give_up(SCANOUT_ERROR_SYSTEM, "cannot read the file");
	if (is_starved())
		give_up_for_memory();
	give_up(SCANOUT_ERROR_UNSUPPORTED, "its converter crashed, or went past the memory limit");
}

static void catch_crashes(void)
{
	static const int numbers[] = { SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP };
	static char stack[1 << 16];
	struct sigaction action = { .sa_sigaction = report_crash,
				    .sa_flags = SA_SIGINFO | SA_ONSTACK };

	sigaltstack(&(stack_t){ .ss_sp = stack, .ss_size = sizeof(stack) }, NULL);
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
		sigaddset(&action.sa_mask, numbers[i]);
		sigaction(numbers[i], &action, NULL);
	}
	sigprocmask(SIG_UNBLOCK, &action.sa_mask, NULL);
}

void *allocate(size_t count, size_t size)
{
	void *block = calloc(MAX(count, 1), size);

	if (!block)
		give_up_for_memory();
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

void send_delay(int32_t milliseconds)
{
	send_code(SCANOUT_OK);
	send_bytes(&milliseconds, sizeof(milliseconds));
}

void send_row(const uint32_t *row, size_t width)
{
	send_code(SCANOUT_OK);
	send_bytes(row, width * sizeof(*row));
}

/* Returns false if the limit was lower already. */
static bool lower_limit(unsigned resource, size_t most)
{
	struct rlimit limit;

	getrlimit(resource, &limit);
	limit.rlim_cur = limit.rlim_max = MIN(limit.rlim_cur, most);
	setrlimit(resource, &limit);
	return limit.rlim_cur == most;
}

/* musl has no closefrom(), and Linux before 5.9 no close_range(). */
static void close_from(int first)
{
	if (syscall(SYS_close_range, first, ~0U, 0))
		for (long fd = sysconf(_SC_OPEN_MAX) - 1; fd >= first; fd--)
			close((int)fd);
}

int main(int argc, char **argv)
{
	static char buffer[1 << 16];

	if (argc != 2 || isatty(STDOUT_FILENO)) {
		fputs("This is a part of scanout; use 'scanout show FILE -o FILE.png'.\n", stderr);
		return EXIT_FAILURE;
	}
	close_from(WIRE_LIFELINE + 1);
	catch_crashes();
	memory_limit = (size_t)MIN(strtoull(argv[1], NULL, 10), PTRDIFF_MAX);
	has_lower_limit = !lower_limit(RLIMIT_DATA, memory_limit + OWN_BYTES);
	lower_limit(RLIMIT_CORE, 0);
	setvbuf(stdout, buffer, _IOFBF, sizeof(buffer));
	lseek(STDIN_FILENO, 0, SEEK_SET);
	convert();
	fflush(stdout);
	_exit(EXIT_SUCCESS);
}
