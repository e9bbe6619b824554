# SPDX-License-Identifier: MIT
# Fits a page of docs/ to a terminal: no pictures, headings in capitals, and lists for tables.
/^```/ { in_code = !in_code }
in_code { print; next }
/^!\[/ { next }
/^# / { $0 = toupper($0) }
!/^\|/ { row = 0; print; next }
{
	gsub(/\\\|/, "\001")
	count = split($0, cells, / *\| */)
	if (++row == 1)
		split($0, headings, / *\| */)
	if (row <= 2)
		next
	text = cells[3] == "" ? "(none)" : cells[3]
	for (i = 4; i < count; i++)
		if (cells[i] != "")
			text = text " (" headings[i] ": " cells[i] ")"
	entry = cells[2] "\n: " text "\n"
	gsub(/\001/, "|", entry)
	print entry
}
