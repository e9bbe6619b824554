// SPDX-License-Identifier: MIT
/* Reads JSON documents, queues them, and paces them to the player's frames. */
#include "cli/sources/data.h"

#include <errno.h>
#include <inttypes.h>
#include <linux/magic.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "cli/common/contents.h"
#include "cli/common/report.h"

/* How long to wait for a pipe's first document, so that the scene starts with its data. */
#define FIRST_SECONDS 0.25
/* `curl >FILE` empties the file well before it fills it. */
#define ABSENCE_SECONDS 2
/* Up to this many documents get a frame each, which rides out a writer's jitter. */
#define PACED_DOCUMENTS 3

/* Separate from struct data, since a read that hangs may outlive the run. */
struct file_reading {
	struct task task;
	struct data *data;
	mode_t type; /* from stamp_take() */
	struct stamp stamp;
	struct document document;
	struct scanout_error error;
};

static struct data *data_of(struct source *source)
{
	return CONTAINER_OF(source, struct data, source);
}

/* A screen keeps the last good document, so a bad one fails the run only with -o. */
static void report_bad_data(struct data *data, const struct scanout_error *error)
{
	report_error(error);
	if (data->source.runner->target->output)
		runner_note_failure(data->source.runner);
}

static void report_bad_line(struct data *data, uint64_t line, const struct scanout_error *cause)
{
	struct scanout_error error = *cause;

	error_locate(&error, input_name(data->path), line);
	report_bad_data(data, &error);
}

static void drop_waiting(struct data *data, size_t first, size_t count)
{
	data->waiting_count -= count;
	memmove(data->waiting + first, data->waiting + first + count,
		(data->waiting_count - first) * sizeof(*data->waiting));
}

/*
 * Drops a document that later ones replace, or else merges the oldest two. Merging is the last
 * resort, since one value that the scene refuses then loses both.
 */
static void make_room(struct data *data)
{
	struct document *waiting = data->waiting;
	struct scanout_error error;

	for (size_t i = 0; i + 1 < data->waiting_count; i++) {
		if (document_is_superseded(&waiting[i], &waiting[i + 1],
					   data->waiting_count - i - 1)) {
			document_finish(&waiting[i]);
			drop_waiting(data, i, 1);
			return;
		}
	}
	if (!document_merge(&waiting[0], &waiting[1], &error))
		report_bad_line(data, waiting[0].line, &error);
	drop_waiting(data, 1, 1);
}

static void enqueue(struct data *data, struct document document)
{
	if (data->waiting_count == MAX_WAITING_DOCUMENTS)
		make_room(data);
	data->waiting[data->waiting_count++] = document;
	data->received_count++;
}

static void report_refusal(void *context, const struct scanout_error *refusal)
{
	const struct sent_document *sent = context;

	if (refusal)
		report_bad_line(sent->data, sent->line, refusal);
}

static void note_frame(void *context, const struct scanout_error *refusal)
{
	struct data *data = context;

	(void)refusal;
	data->frame_count++;
}

static void send_document(struct data *data, struct sent_document *sent, struct document *document)
{
	struct runner *runner = data->source.runner;
	struct scanout_error error;

	runner_forget(runner, &sent->waiter);
	*sent = (struct sent_document){ { .call = report_refusal, .context = sent },
					data,
					document->line };
	sent->waiter.ticket = runner_set_data(runner, document, &error);
	if (sent->waiter.ticket)
		runner_await(runner, &sent->waiter);
	else
		report_bad_line(data, sent->line, &error);
}

/* Documents that share a frame are still sent separately, so a bad one loses no other. */
static void send_waiting(struct data *data, bool all)
{
	struct runner *runner = data->source.runner;
	size_t count = all || data->waiting_count > PACED_DOCUMENTS ? data->waiting_count : 1;

	if (!data->waiting_count)
		return;
	for (size_t i = 0; i < count; i++)
		send_document(data, &data->sent[i], &data->waiting[i]);
	drop_waiting(data, 0, count);
	runner_forget(runner, &data->frame);
	data->frame = (struct waiter){ note_frame, data,
				       .ticket = scanout_player_sync(runner->player, NULL) };
	if (data->frame.ticket)
		runner_await(runner, &data->frame);
}

/*
 * Reopens a named FIFO at end of file, so that one writer's broken text cannot affect the next. The
 * open comes before the close, so that the FIFO never lacks a reader.
 */
static void await_next_writer(struct data *data)
{
	struct statfs place;
	int fd = strcmp(data->path, "-") != 0 && !fstatfs(data->fd, &place) &&
				 place.f_type != PIPEFS_MAGIC && is_pipe(data->path)
			 ? open_stream(data->path, false, NULL)
			 : -1;

	close(data->fd);
	data->input.fd = data->fd = fd;
}

static void read_pipe(void *context)
{
	struct data *data = context;
	struct scanout_error error;
	struct document document;
	enum document_status result;

	document_reader_read(data->reader, data->fd);
	while ((result = document_reader_take(data->reader, &document, &error)) != DOCUMENT_AWAITED)
		if (result == DOCUMENT_GOOD)
			enqueue(data, document);
		else
			report_bad_data(data, &error);
	if (document_reader_has_ended(data->reader))
		await_next_writer(data);
}

static void read_file(struct task *task)
{
	struct file_reading *reading = CONTAINER_OF(task, struct file_reading, task);

	reading->type = stamp_take(&reading->stamp, task->path);
	if (!reading->type)
		error_set_errno(&reading->error, errno, "%s: cannot open it", task->path);
	else if (reading->type != S_IFREG)
		refuse(&reading->error,
		       "%s: not a file; name one with JSON in it, or a FIFO that is there from the start",
		       task->path);
	else
		document_load(&reading->document, task->path, NEVER, &reading->error);
	stamp_confirm(&reading->stamp, task->path);
}

static void take_reading(struct data *data, const struct file_reading *reading)
{
	data->stamp = reading->stamp;
	data->absence_due = NEVER;
	if (reading->document.object) {
		enqueue(data, reading->document);
	} else if (reading->error.code == SCANOUT_ERROR_BUSY || !reading->stamp.inode) {
		data->absence = reading->error;
		data->absence_due = clock_after(ABSENCE_SECONDS);
	} else if (reading->stamp.uncertainty <= 0) {
		report_bad_data(data, &reading->error);
	}
}

static void finish_reading(struct task *task)
{
	struct file_reading *reading = CONTAINER_OF(task, struct file_reading, task);
	struct data *data = reading->data;

	take_reading(data, reading);
	free(reading);
	data->reading = NULL;
	if (data->is_outdated)
		watch_scan_now(data->watch);
}

static void discard_reading(struct task *task)
{
	struct file_reading *reading = CONTAINER_OF(task, struct file_reading, task);

	document_finish(&reading->document);
	free(reading);
}

static void on_scan(void *owner, const struct scan_result *scan)
{
	struct data *data = owner;

	data->is_outdated = !stamp_equal(&scan->stamp, &data->stamp);
	if (!data->is_outdated || data->reading ||
	    !(data->reading = allocate(sizeof(*data->reading), NULL)))
		return;
	data->is_outdated = false;
	data->reading->data = data;
	data->reading->task =
		(struct task){ read_file, finish_reading, discard_reading, .path = data->path };
	workers_add(data->source.runner->workers, &data->reading->task);
}

static void start(struct source *source)
{
	struct data *data = data_of(source);
	struct scanout_error error;

	if (data->reader)
		loop_add(&source->runner->loop, &data->input, data->input.fd, read_pipe, data);
	else if (!(data->watch = watch_start(source->runner->watcher, data->path, WATCH_PROMPTLY,
					     on_scan, data)) &&
		 !fail_memory(&error))
		runner_give_up(source->runner, &error);
	send_waiting(data, true);
}

static int64_t prepare(struct source *source)
{
	struct data *data = data_of(source);

	if (!data->frame.ticket)
		send_waiting(data, false);
	source->is_choosing = data->waiting_count;
	source->runner->expects_data = data->input.fd >= 0 || data->watch || data->waiting_count;
	if (data->absence_due <= clock_now()) {
		data->absence_due = NEVER;
		report_bad_data(data, &data->absence);
	}
	return data->absence_due;
}

static void describe(struct source *source, FILE *body)
{
	fprintf(body, "\"documents\": {\"received\": %" PRIu64 ", \"shown\": %" PRIu64 "}, ",
		data_of(source)->received_count, data_of(source)->frame_count);
}

static void stop(struct source *source)
{
	struct data *data = data_of(source);

	watch_stop(data->watch);
	if (data->reading)
		task_abandon(&data->reading->task);
}

static void finish(struct source *source)
{
	struct data *data = data_of(source);

	while (data->waiting_count)
		document_finish(&data->waiting[--data->waiting_count]);
	document_reader_destroy(data->reader);
	if (data->fd >= 0)
		close(data->fd);
}

static bool open_pipe(struct data *data, struct scanout_error *error)
{
	int64_t deadline = clock_after(FIRST_SECONDS);

	data->reader = document_reader_create(input_name(data->path), error);
	if (!data->reader)
		return false;
	data->input.fd = data->fd = open_stream(data->path, false, error);
	if (data->fd < 0)
		return false;
	while (data->input.fd >= 0 && !data->waiting_count && clock_now() < deadline &&
	       poll(&(struct pollfd){ data->fd, POLLIN, 0 }, 1, milliseconds_until(deadline)) > 0)
		read_pipe(data);
	return true;
}

/* The first read is synchronous, since there is no screen yet for it to hold up. */
static bool open_file(struct data *data, struct scanout_error *error)
{
	struct file_reading reading = { .task.path = data->path };

	read_file(&reading.task);
	if (reading.type && reading.type != S_IFREG)
		return fail_with(error, &reading.error);
	take_reading(data, &reading);
	if (data->absence_due != NEVER)
		data->absence_due = 0;
	return true;
}

static bool open_data(struct data *data, struct scanout_error *error)
{
	if (!WITH_JSON)
		return fail_left_out(error, "JSON", "JSON");
	return is_pipe(data->path) ? open_pipe(data, error) : open_file(data, error);
}

bool data_add(struct runner *runner, struct data *data)
{
	static const struct source_kind kind = { start, prepare, .stop = stop, .finish = finish,
						 .describe = describe };
	struct scanout_error error;

	*data = (struct data){
		.path = runner->target->data, .input.fd = -1, .fd = -1, .absence_due = NEVER
	};
	if (!data->path)
		return true;
	runner_add(runner, &data->source, &kind);
	runner->expects_data = true;
	if (open_data(data, &error))
		return true;
	finish(&data->source);
	return report_error(&error);
}
