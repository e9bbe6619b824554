# SPDX-License-Identifier: MIT
# Only the file of an instruction set may use it, so that one binary runs on every CPU.

NEON_CFLAGS = $(if $(call targets,__ARM_PCS_VFP),$(if $(call targets,__ARM_NEON),,$(ARMV7_NEON)))
ARMV7_NEON := -march=armv7-a -mfpu=neon
# On 32 bits NEON flushes denormals, which no gradient meets, so gcc puts floats in it only if told
# that they are unsafe. What else this allows is taken back, and `make test-cross` holds the pixels.
ARMV7_FLOATS := -funsafe-math-optimizations -fno-associative-math -fno-reciprocal-math -fsigned-zeros

# The compiler makes the vector forms of plain.h. No kernel relies on a floating-point exception.
VECTORIZE := -ftree-vectorize -fno-trapping-math -fno-math-errno
$(BUILD)/obj/raster/kernels/portable.o: FILE_CFLAGS = $(VECTORIZE)

# Where a short loop happens to fall in a cache line is worth a fifth of its speed.
$(BUILD)/obj/raster/kernels/avx2.o tidy/raster/kernels/avx2.c: \
	FILE_CFLAGS = $(VECTORIZE) $(if $(call targets,__x86_64__),-mavx2 -falign-loops=64)
$(BUILD)/obj/raster/kernels/avx512.o tidy/raster/kernels/avx512.c: FILE_CFLAGS = $(VECTORIZE) \
	$(if $(call targets,__x86_64__),-mavx512bw -mbmi -mbmi2 -mlzcnt -mprefer-vector-width=512)
$(BUILD)/obj/raster/kernels/neon.o: FILE_CFLAGS = $(VECTORIZE) $(NEON_CFLAGS)
$(BUILD)/obj/raster/kernels/neon_shading.o: FILE_CFLAGS = $(VECTORIZE) $(NEON_CFLAGS) \
	$(if $(call targets,__ARM_PCS_VFP),$(if $(call targets,__clang__),,$(ARMV7_FLOATS)))
tidy/raster/kernels/neon.c: FILE_CFLAGS = --target=aarch64-linux-gnu -ffreestanding

# A point arrives in two registers. Joining them into a vector goes through the stack, and stalls.
$(call objects,$(filter-out %/data.c %/flat.c,$(wildcard raster/path/*.c)) raster/polygon.c raster/shapes.c): FILE_CFLAGS = -fno-tree-slp-vectorize -fno-math-errno
