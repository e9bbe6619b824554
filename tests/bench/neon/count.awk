# SPDX-License-Identifier: MIT
# The trace has a line for each instruction, which ends with the name of its function.
# For each case this prints its name, its pixels, and the counts of scanout and of pixman.
/^Trace/ {
	if ($NF == "mark" && previous != "mark")
		marks++
	count[marks]++
	previous = $NF
}
/^case/ {
	split($0, field, "\t")
	print field[2] "\t" field[3] "\t" count[marks - 3] "\t" count[marks - 1]
}
