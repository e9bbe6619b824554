// SPDX-License-Identifier: MIT
/* Decodes an APNG's frames with libpng, and paints them on the animation's screen. */
#include "loaders/apng.h"

#if WITH_PNG

#include "loaders/png_decoder.h"
#include "raster/pixel.h"

#define CHUNK_SIZE(data) (CHUNK_HEAD_SIZE + (data) + CHUNK_CRC_SIZE)
#define IHDR_DATA	 (PNG_SIGNATURE_SIZE + CHUNK_HEAD_SIZE)
#define MAX_PALETTE	 (256 * 3)

/* The start of every frame's PNG: signature, IHDR, PLTE and tRNS. Kept in `load->scratch`. */
struct header {
	size_t size;
	uint8_t bytes[PNG_SIGNATURE_SIZE + CHUNK_SIZE(IHDR_SIZE) + 2 * CHUNK_SIZE(MAX_PALETTE)];
};

/* libpng's input: the header, then the frame's data chunks, each rewritten as an IDAT. */
struct stream {
	struct load *load;
	struct apng_frame control;
	off_t position;		/* Offset of the next chunk. */
	const uint8_t *made_up; /* Bytes to feed before reading more of the file. */
	size_t made_up_size;
	uint8_t head[CHUNK_HEAD_SIZE];
	bool in_chunk;
	size_t data_left;
	uint32_t crc;
};

static void read_file(png_structp png, struct stream *stream, uint8_t *bytes, size_t size)
{
	if (!read_next(stream->load->file, bytes, size))
		png_error(png, "a frame cannot be read");
	stream->crc = chunk_crc(stream->crc, bytes, size);
}

static void open_chunk(png_structp png, struct stream *stream)
{
	struct png_chunk chunk;

	do {
		if (!chunk_next(stream->load->file, &stream->position, &chunk) ||
		    chunk_is(&chunk, "fcTL") || chunk_is(&chunk, "IEND"))
			png_error(png, "a frame has too few pixels");
	} while (!chunk_is(&chunk, "IDAT") && !chunk_is(&chunk, "fdAT"));
	stream->crc = chunk_crc(0, chunk.type, sizeof(chunk.type));
	stream->data_left = (size_t)chunk.data.size;
	if (chunk_is(&chunk, "fdAT")) {
		read_file(png, stream, stream->head, SEQUENCE_SIZE);
		stream->data_left -= SEQUENCE_SIZE;
	}
	png_save_uint_32(stream->head, (png_uint_32)stream->data_left);
	memcpy(stream->head + 4, "IDAT", sizeof(chunk.type));
	stream->made_up_size = CHUNK_HEAD_SIZE;
}

/* The CRC is of the chunk as it is stored, so libpng cannot check it. */
static void close_chunk(png_structp png, struct stream *stream)
{
	uint32_t crc = stream->crc;

	read_file(png, stream, stream->head, CHUNK_CRC_SIZE);
	if (be32(stream->head) != crc)
		png_error(png, "a frame has a CRC error");
	stream->made_up_size = CHUNK_CRC_SIZE;
}

static void feed(png_structp png, png_bytep bytes, size_t size)
{
	struct stream *stream = png_get_io_ptr(png);

	for (size_t count = 0; size; bytes += count, size -= count) {
		if (!stream->made_up_size && !stream->data_left) {
			(stream->in_chunk ? close_chunk : open_chunk)(png, stream);
			stream->in_chunk = !stream->in_chunk;
			stream->made_up = stream->head;
		}
		if (stream->made_up_size) {
			count = MIN(size, stream->made_up_size);
			memcpy(bytes, stream->made_up, count);
			stream->made_up += count;
			stream->made_up_size -= count;
		} else {
			count = MIN(size, stream->data_left);
			read_file(png, stream, bytes, count);
			stream->data_left -= count;
		}
	}
}

/* The first pixel of an interlace pass, and the distance between its pixels. */
struct pass {
	int x, y, x_step, y_step;
};

static void paint_pass(png_structp png, const struct stream *stream, uint32_t *screen,
		       struct pass pass)
{
	struct load *load = stream->load;
	struct scanout_rect area = stream->control.frame.area;

	for (int y = pass.y; y < area.height && pass.x < area.width; y += pass.y_step) {
		uint32_t *to = screen + (area.y + y) * load->width + area.x;
		const uint32_t *from = load->row;

		png_read_row(png, (png_bytep)load->row, NULL);
		for (int x = pass.x; x < area.width; x += pass.x_step, from++)
			to[x] = stream->control.blends && *from < ALPHA_MASK
					? pixel_over(to[x], *from, OPACITY_FULL)
					: *from;
	}
}

static bool decode_frame(png_structp png, png_infop info, struct load *load, void *context)
{
	struct stream *stream = context;
	uint32_t *screen;

	png_set_read_fn(png, stream, feed);
	png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
	png_read_info(png, info);
	if (png_decoder_ran_out(png))
		return fail_memory(load->error);
	png_decoder_start_rows(png, info, load);
	screen = animation_place(load, &stream->control.frame);
	if (png_get_interlace_type(png, info) == PNG_INTERLACE_NONE)
		paint_pass(png, stream, screen, (struct pass){ 0, 0, 1, 1 });
	else
		for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++)
			paint_pass(png, stream, screen,
				   (struct pass){ PNG_PASS_START_COL(i), PNG_PASS_START_ROW(i),
						  PNG_PASS_COL_OFFSET(i), PNG_PASS_ROW_OFFSET(i) });
	return true;
}

static bool paint_frame(struct load *load, off_t *position)
{
	struct scanout_rect screen = { 0, 0, load->width, load->height };
	struct header *header = load->scratch;
	struct stream stream = { load, .made_up = header->bytes, .made_up_size = header->size };
	struct png_chunk chunk;

	do {
		if (!chunk_next(load->file, position, &chunk))
			return fail_cut_off(load);
	} while (!chunk_is(&chunk, "fcTL"));
	if (!apng_read_control(load->file, &chunk, screen, &stream.control))
		return feof(load->file) ? fail_cut_off(load) : fail_damaged(load, "a bad fcTL");
	png_save_uint_32(header->bytes + IHDR_DATA, (png_uint_32)stream.control.frame.area.width);
	png_save_uint_32(header->bytes + IHDR_DATA + 4,
			 (png_uint_32)stream.control.frame.area.height);
	stream.position = *position;
	return png_decoder_run(load, decode_frame, &stream);
}

/* A chunk that is absent or unsound is left out, as libpng leaves it out of a still. */
static void add_chunk(struct header *header, FILE *file, const struct png_chunk *chunk)
{
	uint8_t *start = header->bytes + header->size;
	size_t size = (size_t)chunk->data.size;

	if (!size || size > MAX_PALETTE || !chunk_read(file, chunk, start + CHUNK_HEAD_SIZE, size))
		return;
	png_save_uint_32(start, (png_uint_32)size);
	memcpy(start + 4, chunk->type, sizeof(chunk->type));
	header->size += CHUNK_SIZE(size);
}

bool apng_begin(struct load *load, const struct apng_index *index)
{
	struct frame_sequence sequence = index->sequence;
	struct header *header;

	if (!load_scratch(load, sizeof(*header)))
		return false;
	header = load->scratch;
	header->size = PNG_SIGNATURE_SIZE;
	if (!read_at(load->file, 0, header->bytes, header->size))
		return fail_cut_off(load);
	add_chunk(header, load->file, &index->header);
	add_chunk(header, load->file, &index->palette);
	add_chunk(header, load->file, &index->transparency);
	sequence.paint = paint_frame;
	load->has_alpha |= index->uncovers;
	return animation_begin(load, &sequence);
}

#endif
