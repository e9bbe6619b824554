# SPDX-License-Identifier: MIT
# The trace has a line for each instruction, which ends with the name of its function.
BEGIN { printf "%-26s%9s%9s\n", "instructions a pixel", "scanout", "pixman" }
/^Trace/ {
	if ($NF == "mark" && previous != "mark")
		marks++
	count[marks]++
	previous = $NF
}
/^case/ {
	split($0, field, "\t")
	printf "%-26s%9.2f%9.2f\n", field[2], count[marks - 3] / field[3], count[marks - 1] / field[3]
}
