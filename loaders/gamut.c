// SPDX-License-Identifier: MIT
/* Derives the matrix between two sets of primaries, with Bradford adaptation. */
#include "loaders/gamut.h"

#include <math.h>

#define SRGB_TOLERANCE 0.005
/* The widest gamuts in use have no coefficient over 4. */
#define MAX_WEIGHT 100

/* Bradford's cone responses to X, Y and Z, in which one white is adapted to another. */
static const double cones[3][3] = {
	{ 0.8951, 0.2664, -0.1614 },
	{ -0.7502, 1.7135, 0.0367 },
	{ 0.0389, -0.0685, 1.0296 },
};

static double response(int cone, struct chromaticity color)
{
	return cones[cone][0] * color.x + cones[cone][1] * color.y +
	       cones[cone][2] * (1 - color.x - color.y);
}

static double cofactor(const struct color_matrix *matrix, int row, int column)
{
	const double *next = matrix->at[(row + 1) % 3], *last = matrix->at[(row + 2) % 3];

	return next[(column + 1) % 3] * last[(column + 2) % 3] -
	       next[(column + 2) % 3] * last[(column + 1) % 3];
}

/* Solves matrix * result = values for one element of the result, by Cramer's rule. */
static double solve(const struct color_matrix *matrix, const double *values, int index)
{
	double sum = 0, determinant = 0;

	for (int row = 0; row < 3; row++) {
		sum += values[row] * cofactor(matrix, row, index);
		determinant += matrix->at[row][index] * cofactor(matrix, row, index);
	}
	return sum / determinant;
}

/* A column is what one primary does to the cones, as a share of what white does. */
static struct color_matrix to_cones(const struct gamut *gamut)
{
	struct color_matrix plain, scaled;

	for (int i = 0; i < 9; i++)
		plain.at[i / 3][i % 3] =
			response(i / 3, gamut->primaries[i % 3]) / response(i / 3, gamut->white);
	for (int i = 0; i < 9; i++)
		scaled.at[i / 3][i % 3] =
			plain.at[i / 3][i % 3] * solve(&plain, (double[]){ 1, 1, 1 }, i % 3);
	return scaled;
}

bool gamut_to_srgb(const struct gamut *gamut, struct color_matrix *result)
{
	struct gamut srgb = coding_gamut((struct color_coding){ 0 });
	struct color_matrix from = to_cones(gamut), to = to_cones(&srgb);
	bool is_sound = gamut->white.y > 0 && gamut->white.x + gamut->white.y < 1;

	for (int column = 0; column < 3; column++) {
		double primary[] = { from.at[0][column], from.at[1][column], from.at[2][column] };

		for (int row = 0; row < 3; row++) {
			result->at[row][column] = solve(&to, primary, row);
			is_sound &= fabs(result->at[row][column]) < MAX_WEIGHT;
		}
	}
	return is_sound;
}

bool gamut_is_srgb(const struct gamut *gamut)
{
	struct color_matrix matrix;
	bool same = gamut_to_srgb(gamut, &matrix);

	for (int i = 0; same && i < 9; i++)
		same = fabs(matrix.at[i / 3][i % 3] - (i / 3 == i % 3)) < SRGB_TOLERANCE;
	return same;
}
